import type { Friend, Subscription, SubscriptionPeriod } from "api-types";
import { type Option, plural, t } from "kit";

interface UnitWording {
  name: string;
  length(count: number): string;
  /** Apart from `everySeveral`, because a language's first plural form may also serve 21. */
  everyOne: string;
  everySeveral(count: number): string;
}

const units: Record<string, UnitWording> = {
  day: {
    name: t("days"),
    length: (count) => plural(count, "{count} day", "{count} days"),
    everyOne: t("every day"),
    everySeveral: (count) => plural(count, "every {count} day", "every {count} days"),
  },
  week: {
    name: t("weeks"),
    length: (count) => plural(count, "{count} week", "{count} weeks"),
    everyOne: t("every week"),
    everySeveral: (count) => plural(count, "every {count} week", "every {count} weeks"),
  },
  month: {
    name: t("months"),
    length: (count) => plural(count, "{count} month", "{count} months"),
    everyOne: t("every month"),
    everySeveral: (count) => plural(count, "every {count} month", "every {count} months"),
  },
  year: {
    name: t("years"),
    length: (count) => plural(count, "{count} year", "{count} years"),
    everyOne: t("every year"),
    everySeveral: (count) => plural(count, "every {count} year", "every {count} years"),
  },
};

export const unitOptions = Object.entries(units).map(([unit, { name }]): Option => [unit, name]);

export const plans: Option[] = [
  ["personal", t("Personal")],
  ["family", t("Family")],
  ["student", t("Student")],
];

export const statuses: Partial<Record<Subscription["status"], string>> = {
  upcoming: t("Not started"),
  trial: t("Trial"),
  paused: t("Paused"),
  ended: t("Ended"),
};

export const planText = (plan?: string | null) =>
  plans.find(([value]) => value === plan)?.[1] ?? plan ?? "";

export const lengthText = ({ every, unit }: SubscriptionPeriod) =>
  units[unit]?.length(every) ?? `${every} ${unit}`;

export function periodText(period: SubscriptionPeriod): string {
  if (period.unit === "once") return t("one-off");
  const wording = units[period.unit];
  if (!wording) return lengthText(period);
  return period.every === 1 ? wording.everyOne : wording.everySeveral(period.every);
}

export const nameOf = (person?: Friend | null) => person?.name ?? t("Deleted account");
