/** A CSS colour, or a token such as `--good`. The next of `--series-1` to `--series-6` if left out. */
type Colour = string;

export interface Slice {
  label: string;
  value: number;
  color?: Colour;
}

export interface LineSpec {
  kind: "line";
  /** `x` is a time in milliseconds. A `y` of null is a gap. */
  points: { x: number; y: number | null }[];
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
