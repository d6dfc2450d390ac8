import type { Money, PriceChartPoint, PricePeriod } from "api-types";
import { Chart, formatMoney, Loaded, moneyFormatter, t, useQuery } from "kit";
import { offerNames } from "../parts/offers";
import { pointsOf, startOf } from "./periods";

interface Props {
  id: string;
  /** The whole history if left out. */
  days?: number;
  /** In place of `days`. */
  zoom?: { from: string; to: string };
  onZoom?(from: number, to: number): void;
  target?: Money | null;
  /** Its lines are drawn too. */
  period?: PricePeriod;
}

function soldOutSpans(points: PriceChartPoint[]) {
  return points.flatMap(({ at, state }, index) => {
    if (state !== "unavailable" || points[index - 1]?.state === state) return [];
    const end = points.slice(index).find((point) => point.state !== state) ?? points.at(-1);
    return [{ from: Date.parse(at), to: Date.parse(end?.at ?? at) }];
  });
}

interface Extremes {
  low: { x: number; y: number };
  high: { x: number; y: number };
}

type Format = (value: number) => string;

function extremesOf(points: ReturnType<typeof pointsOf>): Extremes | undefined {
  const priced = points.flatMap(({ x, y }) => (y === null ? [] : [{ x, y }]));
  priced.sort((one, other) => one.y - other.y);
  const low = priced.at(0);
  const high = priced.at(-1);
  return low && high && { low, high };
}

function labelOf(extremes: Extremes | undefined, format: Format): string {
  if (!extremes) return t("Price history");
  const low = format(extremes.low.y);
  const high = format(extremes.high.y);
  return t("Price history, between {low} and {high}", { low, high });
}

function marksOf({ low, high }: Extremes, format: Format) {
  if (low.y === high.y) return [];
  return [
    { ...low, label: format(low.y), color: "--good", below: true },
    { ...high, label: format(high.y), color: "--bad" },
  ];
}

function levelOf(target: Money) {
  const label = t("Target {amount}", { amount: formatMoney(target) });
  return { y: Number(target.amount), label };
}

export function PriceChart({ id, days, zoom, onZoom, target, period }: Props) {
  const chart = useQuery("GET /products/{id}/chart", {
    id,
    query: zoom ?? { from: startOf(days) },
  });
  if (!chart.data) {
    return (
      <div className="chart">
        <Loaded query={chart}>{() => null}</Loaded>
      </div>
    );
  }

  const currency = chart.data.currency ?? period?.currency;
  const points = pointsOf(chart.data.points);
  const others = (period?.lines ?? []).map(({ offer, sharedBy, points }) => ({
    name: offer ? offerNames[offer] : t("From {name}", { name: sharedBy ?? "" }),
    points: pointsOf(points),
  }));
  const extremes = extremesOf(points);
  const hasOwnLine = !!extremes && points.length > 1;
  const hasLine = hasOwnLine || others.some((other) => other.points.length > 1);
  if (!currency || !hasLine) return <p className="muted">{t("Too few checks for a chart.")}</p>;

  const format = moneyFormatter(currency);

  return (
    <Chart
      kind="line"
      stepped
      label={labelOf(extremes, format)}
      name={t("Price")}
      points={points}
      others={others}
      bands={{ name: t("Sold out"), spans: soldOutSpans(chart.data.points) }}
      marks={extremes && marksOf(extremes, format)}
      level={target?.currency === currency ? levelOf(target) : undefined}
      format={format}
      onZoom={onZoom}
    />
  );
}
