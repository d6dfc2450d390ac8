import type { Money } from "api-types";
import { currentUser } from "../api/session";
import * as duration from "./durations";
import { formats } from "./region";

const { numberLocale, wordLocale } = formats;
const isoDayLength = "2027-01-31".length;
const daysInLongestMonth = 31;
/** Further from now than this, a date says more than a count of days. */
const mostRelativeDays = 30;
const moneyFormats = new Map<string, Intl.NumberFormat>();
const relative = new Intl.RelativeTimeFormat(wordLocale, { numeric: "auto" });
const displayNames = {
  region: new Intl.DisplayNames(wordLocale, { type: "region" }),
  language: new Intl.DisplayNames(wordLocale, { type: "language" }),
  currency: new Intl.DisplayNames(wordLocale, { type: "currency" }),
};
const timeZone = () => currentUser.get()?.timeZone;

export function formatMoney({ amount, currency }: Money): string {
  const format =
    moneyFormats.get(currency) ??
    new Intl.NumberFormat(numberLocale, { style: "currency", currency });
  moneyFormats.set(currency, format);
  // Intl reads decimal text exactly; this TypeScript's library does not know that yet.
  return format.format(amount as unknown as number);
}

/** For a chart, whose values are plain numbers. */
export const moneyFormatter = (currency: string) => (value: number) =>
  formatMoney({ amount: String(value), currency });

export function formatNumber(value: number, maximumFractionDigits = 2): string {
  return value.toLocaleString(numberLocale, { maximumFractionDigits });
}

/** 12.5 is "12.5%". */
export function formatPercent(percent: number, maximumFractionDigits = 1): string {
  return (percent / 100).toLocaleString(numberLocale, { style: "percent", maximumFractionDigits });
}

/** Takes a day (`2027-01-31`), which no time zone shifts, or a time. */
export function formatDate(
  when: string | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
) {
  const isDay = typeof when === "string" && when.length === isoDayLength;
  return formats.formatDate(new Date(when), {
    timeZone: isDay ? "UTC" : timeZone(),
    ...options,
  });
}

/** "Thursday 4 March". */
export const formatWeekday = (day: string) =>
  formatDate(day, { weekday: "long", day: "numeric", month: "long" });

export const formatTime = (time: string) => formatDate(time, { timeStyle: "short" });
export const formatDateTime = (time: string) =>
  formatDate(time, { dateStyle: "medium", timeStyle: "short" });

/** "5 minutes ago", "in 2 hours". */
export function formatAgo(time: string): string {
  const distance = Date.parse(time) - Date.now();
  const minutes = Math.round(distance / duration.minute);
  const rounded = minutes * duration.minute;
  if (minutes === 0) return relative.format(0, "second");
  if (Math.abs(rounded) < duration.hour) return relative.format(minutes, "minute");
  if (Math.abs(rounded) < duration.day) {
    return relative.format(Math.round(rounded / duration.hour), "hour");
  }
  const days = Math.round(rounded / duration.day);
  return Math.abs(days) < mostRelativeDays ? relative.format(days, "day") : formatDate(time);
}

/** "tomorrow", "in 3 days". */
export function formatDayFromNow(day: string): string {
  const distance = Date.parse(day) - Date.parse(today());
  return relative.format(Math.round(distance / duration.day), "day");
}

/** The name of a country, a language or a currency. Intl throws for a code that is none. */
export function displayName(type: "region" | "language" | "currency", code: string): string {
  return displayNames[type].of(code) ?? code;
}

/** As the API writes a day. Swedish happens to write it the same way. */
export function isoDay(time: Date, timeZone?: string): string {
  return time.toLocaleDateString("sv", { timeZone });
}

/** In the user's time zone. */
export const today = () => isoDay(new Date(), timeZone());

export function addDays(day: string, count: number): string {
  const time = Date.parse(day) + count * duration.day;
  return new Date(time).toISOString().slice(0, isoDayLength);
}

export const firstOfMonth = (day: string) => day.replace(/\d\d$/, "01");
export const firstOfPreviousMonth = (day: string) => firstOfMonth(addDays(firstOfMonth(day), -1));
export const firstOfNextMonth = (day: string) =>
  firstOfMonth(addDays(firstOfMonth(day), daysInLongestMonth));

export const isNegative = ({ amount }: Money) => amount.startsWith("-");

export const unsigned = (money: Money): Money => ({
  ...money,
  amount: money.amount.replace("-", ""),
});

/** A line of facts, without those that are missing. */
export const joinFacts = (...facts: unknown[]) => facts.filter(Boolean).join(" · ");
