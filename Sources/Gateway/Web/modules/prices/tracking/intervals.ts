import { formats } from "kit";

// Intervals between checks are in minutes.
const hour = 60;
const day = 24 * hour;

export const usualIntervals = [15, 30, hour, 6 * hour, day, 2 * day, 7 * day];

const inUnit = (count: number, unit: string) =>
  count.toLocaleString(formats.wordLocale, { style: "unit", unit, unitDisplay: "long" });

export function intervalTitle(minutes: number): string {
  if (minutes % day === 0) return inUnit(minutes / day, "day");
  if (minutes % hour === 0) return inUnit(minutes / hour, "hour");
  return inUnit(minutes, "minute");
}
