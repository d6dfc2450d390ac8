import type { Friend, Subscription, SubscriptionPeriod } from "api-types";
import { type Option, plural, t } from "kit";

const units: Record<string, [one: string, many: string]> = {
  day: [t("day", "giorno"), t("days", "giorni")],
  week: [t("week", "settimana"), t("weeks", "settimane")],
  month: [t("month", "mese"), t("months", "mesi")],
  year: [t("year", "anno"), t("years", "anni")],
};

export const unitOptions = Object.entries(units).map(([unit, [, many]]): Option => [unit, many]);

export const plans: Option[] = [
  ["personal", t("Personal", "Personale")],
  ["family", t("Family", "Famiglia")],
  ["student", t("Student", "Studenti")],
];

export const statuses: Partial<Record<Subscription["status"], string>> = {
  upcoming: t("Not started", "Non iniziato"),
  trial: t("Trial", "In prova"),
  paused: t("Paused", "In pausa"),
  ended: t("Ended", "Terminato"),
};

export const planText = (plan?: string | null) => plans.find(([value]) => value === plan)?.[1] ?? plan ?? "";

export const lengthText = ({ every, unit }: SubscriptionPeriod) => plural(every, ...(units[unit] ?? [unit, unit]));

export function periodText(period: SubscriptionPeriod): string {
  if (period.unit === "once") return t("one-off", "una tantum");
  return `${t("every", "ogni")} ${period.every === 1 ? units[period.unit]?.[0] : lengthText(period)}`;
}

export const nameOf = (person?: Friend | null) => person?.name ?? t("Deleted account", "Account eliminato");
