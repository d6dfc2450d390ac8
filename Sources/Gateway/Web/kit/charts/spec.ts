/**
 * A CSS colour, or a token such as `--good`. The next of `--series-1` to `--series-6` if left out.
 */
type Colour = string;

export interface Slice {
  label: string;
  value: number;
  color?: Colour;
}

/** `x` is a time in milliseconds. A `y` of null is a gap. */
export interface Point {
  x: number;
  y: number | null;
}

export interface LineSpec {
  kind: "line";
  points: Point[];
  /** With `others`: what the legend calls `points`. */
  name?: string;
  others?: { name: string; points: Point[] }[];
  /** Shaded stretches of time, and what they stand for. */
  bands?: { name: string; spans: { from: number; to: number }[] };
  /** Each value holds until the next. */
  stepped?: boolean;
  /** Labelled dots, such as the lowest value. */
  marks?: { x: number; y: number; label: string; color: Colour; below?: boolean }[];
  /** A dashed level, such as a target. */
  level?: { y: number; label: string };
}

export interface SliceSpec {
  kind: "bar" | "pie";
  slices: Slice[];
  horizontal?: boolean;
}

export type ChartSpec = (LineSpec | SliceSpec) & { format(value: number): string };
