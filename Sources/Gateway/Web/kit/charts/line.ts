import { Chart, type ChartConfiguration, type Plugin, type ScatterDataPoint } from "chart.js";
import { day } from "../core/durations";
import { formatDate } from "../core/format";
import { color } from "./colors";
import type { ChartSpec, LineSpec, Point } from "./spec";

const dashes = [[], [6, 3], [2, 3]];
/** The other lines take `--series-2` to `--series-6`, which differ from the main line's colour. */
const otherColors = { first: 2, count: 5 };

// In pixels.
const endDotRadius = 3;
const markRadius = 4;
const narrowestBand = 2;
const narrowestLabelledBand = 14;
const labelBelowMark = 16;
const labelAboveMark = -9;

/** A step lasts until the gap after it begins. */
function withGaps(points: Point[], isStepped?: boolean) {
  return points.flatMap(({ x, y }, index) => {
    const before = points[index - 1]?.y;
    const point = { x, y: y ?? Number.NaN };
    const startsGap = y === null && typeof before === "number";
    return isStepped && startsGap ? [{ x, y: before }, point] : [point];
  });
}

function otherLine(
  { name, points }: { name: string; points: Point[] },
  index: number,
  stepped?: boolean,
) {
  const data = withGaps(points, stepped);
  const series = otherColors.first + (index % otherColors.count);
  const borderColor = color(`--series-${series}`);
  return {
    label: name,
    data,
    stepped,
    borderColor,
    backgroundColor: borderColor,
    borderWidth: 2,
    borderDash: dashes[(index + 1) % dashes.length],
    pointRadius: data.map((_, place) => (place === data.length - 1 ? endDotRadius : 0)),
    clip: 6,
  };
}

function tickFormat(span: number): Intl.DateTimeFormatOptions {
  const mostOfAYear = 300 * day;
  if (span < 2 * day) return { timeStyle: "short" };
  if (span > mostOfAYear) return { month: "short", year: "numeric" };
  return { day: "numeric", month: "short" };
}

export function lineChart(
  spec: LineSpec & Pick<ChartSpec, "format">,
): ChartConfiguration<"line", ScatterDataPoint[]> {
  const { points, level, format } = spec;
  const others = spec.others ?? [];
  const times = [points, ...others.map((other) => other.points)].flat().map(({ x }) => x);
  const min = Math.min(...times);
  const max = Math.max(...times);
  const tick = tickFormat(max - min);
  const data = withGaps(points, spec.stepped);
  const accent = color("--accent");

  return {
    type: "line",
    data: {
      datasets: [
        {
          label: spec.name,
          data,
          stepped: spec.stepped,
          borderColor: accent,
          borderWidth: 2,
          backgroundColor: `${accent}14`,
          fill: others.length === 0 && "start",
          pointRadius: ({ dataIndex }) => (dataIndex === data.length - 1 ? endDotRadius : 0),
          pointBackgroundColor: accent,
          clip: 6,
        },
        ...others.map((other, index) => otherLine(other, index, spec.stepped)),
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
          ticks: {
            count: 3,
            maxRotation: 0,
            align: "inner",
            callback: (x) => formatDate(Number(x), tick),
          },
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
        legend: {
          display: others.length > 0,
          position: "bottom",
          labels: { boxWidth: 18, boxHeight: 0 },
        },
        tooltip: {
          callbacks: {
            title: ([item]) => (item ? formatDate(item.parsed.x) : ""),
            label(item) {
              const value = format(item.parsed.y);
              return others.length > 0 ? `${item.dataset.label}: ${value}` : value;
            },
          },
        },
      },
    },
    plugins: [annotations(spec)],
  };
}

function annotations({ marks = [], level, bands }: LineSpec): Plugin<"line"> {
  return {
    id: "annotations",
    beforeDatasetsDraw({ ctx, chartArea: { top, height }, scales: { x } }) {
      if (!x || !bands) return;
      ctx.save();
      ctx.font = `11px ${Chart.defaults.font.family}`;
      for (const { from, to } of bands.spans) {
        const start = x.getPixelForValue(from);
        const width = Math.max(narrowestBand, x.getPixelForValue(to) - start);
        ctx.fillStyle = color("--fill");
        ctx.fillRect(start, top, width, height);
        if (width < narrowestLabelledBand) continue;
        ctx.fillStyle = color("--muted");
        ctx.save();
        ctx.translate(start + width / 2 - 4, top + 6);
        ctx.rotate(Math.PI / 2);
        ctx.fillText(bands.name, 0, 0);
        ctx.restore();
      }
      ctx.restore();
    },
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
        ctx.strokeStyle = color("--warn");
        ctx.fillStyle = color("--warn");
        ctx.setLineDash([5, 4]);
        ctx.stroke(new Path2D(`M${left} ${height}H${right}`));
        ctx.setLineDash([]);
        write(level.label, left, height - 5);
      }

      for (const mark of marks) {
        const across = x.getPixelForValue(mark.x);
        const down = y.getPixelForValue(mark.y);
        ctx.fillStyle = color(mark.color);
        ctx.beginPath();
        ctx.arc(across, down, markRadius, 0, 2 * Math.PI);
        ctx.fill();
        write(mark.label, across, down + (mark.below ? labelBelowMark : labelAboveMark));
      }
      ctx.restore();
    },
  };
}
