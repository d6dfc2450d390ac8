import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  DoughnutController,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { color } from "./colors";
import { lineChart } from "./line";
import type { ChartSpec, SliceSpec } from "./spec";

Chart.register(
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  DoughnutController,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.plugins.tooltip.displayColors = false;

/** `tokens.css` has the colours `--series-1` to `--series-6`. */
const seriesColors = 6;

type Spec = SliceSpec & Pick<ChartSpec, "format">;

export interface Drawn {
  destroy(): void;
  scales: Record<string, { getValueForPixel(pixel: number): number | undefined }>;
}

export function draw(canvas: HTMLCanvasElement, spec: ChartSpec): Drawn {
  Chart.defaults.color = color("--muted");
  Chart.defaults.font.family = getComputedStyle(canvas).fontFamily;
  if (spec.kind === "line") return new Chart(canvas, lineChart(spec));
  return spec.kind === "pie" ? pie(canvas, spec) : bars(canvas, spec);
}

function pie(canvas: HTMLCanvasElement, { slices, format }: Spec) {
  const backgroundColor = slices.map((slice, index) =>
    color(slice.color ?? `--series-${(index % seriesColors) + 1}`),
  );
  return new Chart(canvas, {
    type: "doughnut",
    data: {
      labels: slices.map((slice) => slice.label),
      datasets: [
        {
          data: slices.map((slice) => slice.value),
          backgroundColor,
          borderColor: color("--surface"),
        },
      ],
    },
    options: {
      cutout: "62%",
      plugins: {
        legend: { position: "right", labels: { usePointStyle: true, boxWidth: 8 } },
        tooltip: { callbacks: { label: (item) => `${item.label}: ${format(item.parsed)}` } },
      },
    },
  });
}

function bars(canvas: HTMLCanvasElement, { slices, format, horizontal }: Spec) {
  const backgroundColor = slices.map((slice) => color(slice.color ?? "--series-1"));
  const precision = slices.every((slice) => Number.isInteger(slice.value)) ? 0 : undefined;
  const names = { grid: { display: false, drawBorder: false } };
  const values = {
    grid: { color: color("--line"), drawBorder: false },
    ticks: {
      maxTicksLimit: 5,
      precision,
      callback: (value: string | number) => format(Number(value)),
    },
  };

  return new Chart(canvas, {
    type: "bar",
    data: {
      labels: slices.map((slice) => slice.label),
      datasets: [
        {
          data: slices.map((slice) => slice.value),
          backgroundColor,
          borderRadius: 5,
          maxBarThickness: 32,
        },
      ],
    },
    options: {
      indexAxis: horizontal ? "y" : "x",
      scales: horizontal ? { x: values, y: names } : { x: names, y: values },
      plugins: {
        legend: { display: false },
        tooltip: { callbacks: { label: (item) => format(Number(item.raw)) } },
      },
    },
  });
}
