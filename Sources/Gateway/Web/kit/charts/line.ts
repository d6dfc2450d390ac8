import { Chart, type ChartConfiguration, type Plugin, type ScatterDataPoint } from "chart.js";
import { formatDate } from "../core/format";
import { color } from "./colors";
import type { ChartSpec, LineSpec } from "./spec";

const dayLength = 86_400_000;

export function lineChart(spec: LineSpec & Pick<ChartSpec, "format">): ChartConfiguration<"line", ScatterDataPoint[]> {
  const { points, level, format } = spec;
  const [min, max] = [points[0]?.x ?? 0, points.at(-1)?.x ?? 0];
  const days = (max - min) / dayLength;
  const tick: Intl.DateTimeFormatOptions =
    days < 2
      ? { timeStyle: "short" }
      : days > 300
        ? { month: "short", year: "numeric" }
        : { day: "numeric", month: "short" };
  // A step lasts until the gap after it begins.
  const data = points.flatMap(({ x, y }, index) => {
    const before = points[index - 1]?.y;
    const point = { x, y: y ?? Number.NaN };
    return spec.stepped && y === null && typeof before === "number" ? [{ x, y: before }, point] : [point];
  });
  const accent = color("--accent");
  return {
    type: "line",
    data: {
      datasets: [
        {
          data,
          stepped: spec.stepped,
          borderColor: accent,
          borderWidth: 2,
          backgroundColor: `${accent}14`,
          fill: "start",
          pointRadius: ({ dataIndex }) => (dataIndex === data.length - 1 ? 3 : 0),
          pointBackgroundColor: accent,
          clip: 6,
        },
      ],
    },
    options: {
      interaction: { mode: "nearest", axis: "x", intersect: false },
      layout: { padding: { right: 6 } },
      scales: {
        x: {
          type: "linear",
          min,
          max,
          grid: { display: false, drawBorder: false },
          ticks: { count: 3, maxRotation: 0, align: "inner", callback: (x) => formatDate(Number(x), tick) },
        },
        y: {
          grace: "18%",
          suggestedMin: level?.y,
          suggestedMax: level?.y,
          grid: { color: color("--line"), drawBorder: false },
          ticks: { maxTicksLimit: 6, callback: (y) => format(Number(y)) },
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          callbacks: {
            title: ([item]) => (item ? formatDate(item.parsed.x) : ""),
            label: (item) => format(item.parsed.y),
          },
        },
      },
    },
    plugins: [annotations(spec)],
  };
}

function annotations({ marks = [], level }: LineSpec): Plugin<"line"> {
  return {
    id: "annotations",
    afterDatasetsDraw({ ctx, chartArea: { left, right }, scales: { x, y } }) {
      if (!x || !y) return;
      const write = (text: string, centre: number, baseline: number) => {
        const width = ctx.measureText(text).width;
        const start = Math.max(left + 2, Math.min(right - width, centre - width / 2));
        ctx.strokeStyle = color("--surface");
        ctx.lineWidth = 3;
        ctx.strokeText(text, start, baseline);
        ctx.fillText(text, start, baseline);
      };
      ctx.save();
      ctx.font = `600 11px ${Chart.defaults.font.family}`;
      ctx.lineJoin = "round";
      if (level) {
        const height = y.getPixelForValue(level.y);
        ctx.strokeStyle = ctx.fillStyle = color("--warn");
        ctx.setLineDash([5, 4]);
        ctx.stroke(new Path2D(`M${left} ${height}H${right}`));
        ctx.setLineDash([]);
        write(level.label, left, height - 5);
      }
      for (const mark of marks) {
        const [across, down] = [x.getPixelForValue(mark.x), y.getPixelForValue(mark.y)];
        ctx.fillStyle = color(mark.color);
        ctx.beginPath();
        ctx.arc(across, down, 4, 0, 2 * Math.PI);
        ctx.fill();
        write(mark.label, across, down + (mark.below ? 16 : -9));
      }
      ctx.restore();
    },
  };
}
