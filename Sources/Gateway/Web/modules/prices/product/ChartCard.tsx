import type { Money, PriceChartPoint, Product } from "api-types";
import { Button, Card, duration, formatDate, formatMoney, Stat, Tabs, t, useQuery } from "kit";
import { useState } from "react";
import { describeSharers } from "../parts/sharing";
import { PriceChart } from "./PriceChart";
import { defaultRange, ranges, startOf, useRange } from "./periods";

const shortestZoom = duration.hour;

/** In milliseconds since 1970. */
interface TimeSpan {
  from: number;
  to: number;
}

const isoTime = (time: number) => new Date(time).toISOString();
const timeOf = (point?: PriceChartPoint) => Date.parse(point?.at ?? "");

/** Moves the wanted span inside the whole one. It is no zoom if it covers all of that. */
function zoomWithin(whole: TimeSpan, wanted: TimeSpan): TimeSpan | undefined {
  const length = Math.max(wanted.to - wanted.from, shortestZoom);
  const latestStart = whole.to - length;
  const from = Math.max(whole.from, Math.min(wanted.from, latestStart));
  const isZoom = length < whole.to - whole.from;
  return isZoom ? { from, to: from + length } : undefined;
}

interface ZoomProps {
  whole: TimeSpan;
  zoomed?: TimeSpan;
  onZoom(from: number, to: number): void;
}

function ZoomButtons({ whole, zoomed, onZoom }: ZoomProps) {
  const { from, to } = zoomed ?? whole;
  const length = to - from;
  const half = length / 2;

  return (
    <div className="cluster prices-zoom">
      <span className="grow small muted" aria-live="polite">
        {formatDate(from)} – {formatDate(to)}
      </span>
      <Button
        small
        icon="chevron-left"
        label={t("Earlier")}
        disabled={from <= whole.from}
        onClick={() => onZoom(from - half, to - half)}
      />
      <Button
        small
        icon="chevron-right"
        label={t("Later")}
        disabled={to >= whole.to}
        onClick={() => onZoom(from + half, to + half)}
      />
      <Button
        small
        icon="zoom-out"
        label={t("Zoom out")}
        disabled={!zoomed}
        onClick={() => onZoom(from - half, to + half)}
      />
      <Button
        small
        icon="zoom-in"
        label={t("Zoom in")}
        disabled={length <= shortestZoom}
        onClick={() => onZoom(to - half, to)}
      />
    </div>
  );
}

/** The chart with its period, its zoom, and the figures of what is shown. */
export function ChartCard({
  product: { id, lowest },
  target,
}: {
  product: Product;
  target?: Money | null;
}) {
  const { range, setRange, days } = useRange();
  const [zoomed, setZoomed] = useState<TimeSpan>();
  const wholeRange = { from: startOf(days) };
  const zoom = zoomed && { from: isoTime(zoomed.from), to: isoTime(zoomed.to) };
  const chart = useQuery("GET /products/{id}/chart", { id, query: wholeRange }).data;
  const period = useQuery("GET /products/{id}/period", { id, query: zoom ?? wholeRange }).data;

  const hasPrices = !!lowest || !!period?.lines.length;
  const isFirstView = !zoomed && range === defaultRange;
  if (isFirstView && !hasPrices) return null;

  const whole = { from: timeOf(chart?.points.at(0)), to: timeOf(chart?.points.at(-1)) };
  const canZoom = whole.to - whole.from > shortestZoom;
  const zoomTo = (from: number, to: number) => setZoomed(zoomWithin(whole, { from, to }));
  const figures = [
    [t("Lowest"), period?.lowest],
    [t("Average"), period?.average],
    [t("Highest"), period?.highest],
  ] as const;
  const sharers = describeSharers(period?.sharedBy);

  const choose = (chosen: string) => {
    setZoomed(undefined);
    setRange(chosen);
  };

  return (
    <Card>
      <Tabs label={t("Period")} options={ranges} value={range} onChange={choose} />
      <PriceChart id={id} days={days} zoom={zoom} onZoom={zoomTo} target={target} period={period} />
      {canZoom && <ZoomButtons whole={whole} zoomed={zoomed} onZoom={zoomTo} />}
      <div className="stats">
        {figures.map(([label, money]) => (
          <Stat key={label} label={label} value={money ? formatMoney(money) : "–"} />
        ))}
      </div>
      {sharers && <p className="small muted">{sharers}</p>}
    </Card>
  );
}
