import { useEffect, useRef, useState } from "react";
import { formatPercent } from "../core/format";
import { useStore } from "../core/store";
import { isDark } from "../core/theme";
import { t } from "../core/translate";
import type { Drawn } from "./draw";
import { LineTable } from "./LineTable";
import type { ChartSpec, Slice } from "./spec";
import { useDragging } from "./useDragging";

type Props = ChartSpec & {
  label: string;
  /** Gets the times between which the mouse was dragged. */
  onZoom?(from: number, to: number): void;
};

function withPercentages(slices: Slice[]): Slice[] {
  const whole = slices.reduce((sum, { value }) => sum + value, 0) || 1;
  return slices.map((slice) => {
    const share = formatPercent((100 * slice.value) / whole, 0);
    return { ...slice, label: `${slice.label} ${share}` };
  });
}

/** For screen readers. A line chart has a table instead. */
function figuresOf(spec: ChartSpec): string[] {
  if (spec.kind === "line") return [];
  return spec.slices.map((slice) => `${slice.label}: ${spec.format(slice.value)}`);
}

/**
 * A line, bar or pie chart. `label` says in words what it shows.
 * The drawing library is fetched on first use.
 */
export function Chart({ label, onZoom, ...given }: Props) {
  const spec = given.kind === "pie" ? { ...given, slices: withPercentages(given.slices) } : given;
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<Drawn>();
  const { selection, handlers } = useDragging((...pixels) => {
    const [from, to] = pixels.map((pixel) => drawn.current?.scales.x?.getValueForPixel(pixel));
    if (from && to) onZoom?.(from, to);
  });
  const [hasFailed, setFailed] = useState(false);
  const latest = useRef(spec);
  latest.current = spec;
  const appearance = JSON.stringify([spec, useStore(isDark)]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `appearance` stands for the spec.
  useEffect(() => {
    let isCurrent = true;
    import("./draw").then(
      ({ draw }) => {
        if (isCurrent && canvas.current) drawn.current = draw(canvas.current, latest.current);
      },
      () => setFailed(true),
    );
    return () => {
      isCurrent = false;
      drawn.current?.destroy();
      drawn.current = undefined;
    };
  }, [appearance]);

  if (hasFailed) return <p className="muted">{t("The chart could not be loaded.")}</p>;

  return (
    <div className="chart">
      <canvas
        ref={canvas}
        role="img"
        aria-label={[label, ...figuresOf(spec)].join("; ")}
        {...(onZoom && handlers)}
      />
      {selection && <i className="chart-selection" style={selection} />}
      {spec.kind === "line" && <LineTable label={label} spec={spec} />}
    </div>
  );
}
