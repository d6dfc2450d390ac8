import type { PriceChartPoint } from "api-types";
import { addDays, type Option, tAs, today, useSearchParam } from "kit";

export const ranges: Option[] = [
  ["30", tAs("short for one month", "1M")],
  ["90", tAs("short for three months", "3M")],
  ["180", tAs("short for six months", "6M")],
  ["365", tAs("short for one year", "1Y")],
  ["all", tAs("period of time", "All")],
];

export const defaultRange = "365";

export function useRange() {
  const [range, setRange] = useSearchParam<string>("range", defaultRange);
  return { range, setRange, days: Number(range) || undefined };
}

/** A whole day, so that the reply can be found again offline. */
export const startOf = (days?: number) =>
  days ? `${addDays(today(), -days)}T00:00:00Z` : undefined;

export const pointsOf = (points: PriceChartPoint[]) =>
  points.map(({ at, amount }) => ({ x: Date.parse(at), y: amount ? Number(amount) : null }));
