import { useEffect, useRef, useState } from "react";
import { t } from "../core/language";
import { useStore } from "../core/store";
import { isDark } from "../core/theme";
import type { ChartSpec } from "./spec";

/** A line, bar or pie chart. `label` says in words what it shows. The drawing library is fetched on first use. */
export function Chart({ label, ...spec }: ChartSpec & { label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hasFailed, setFailed] = useState(false);
  const latest = useRef(spec);
  latest.current = spec;
  const appearance = JSON.stringify([spec, useStore(isDark)]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `appearance` stands for the spec, a new object each time.
  useEffect(() => {
    let drawn: { destroy(): void } | undefined;
    let isCurrent = true;
    import("./draw").then(
      ({ draw }) => {
        if (isCurrent && canvas.current) drawn = draw(canvas.current, latest.current);
      },
      () => setFailed(true),
    );
    return () => {
      isCurrent = false;
      drawn?.destroy();
    };
  }, [appearance]);
  if (hasFailed)
    return <p className="muted">{t("The chart could not be loaded.", "Impossibile caricare il grafico.")}</p>;
  const figures = spec.kind === "line" ? [] : spec.slices.map((slice) => `${slice.label}: ${spec.format(slice.value)}`);
  return (
    <div className="chart">
      <canvas ref={canvas} role="img" aria-label={[label, ...figures].join("; ")} />
    </div>
  );
}
