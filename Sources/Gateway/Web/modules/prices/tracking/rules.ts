import type { AlertRule } from "api-types";
import { formatMoney, formatNumber, formatPercent, t } from "kit";

export function describeRule({ kind, percent, amount, currency }: AlertRule): string {
  if (kind === "never") return t("No price alerts", "Nessun avviso di prezzo");
  if (kind === "percent") return `${t("When it falls by", "Quando cala del")} ${formatPercent(percent ?? 0)}`;
  if (kind !== "target" || !amount) return t("On every drop", "A ogni calo");
  const target = currency ? formatMoney({ amount, currency }) : formatNumber(Number(amount));
  return t(`At ${target} or less`, `A ${target} o meno`);
}

/** False while a number is still being typed. */
export function isComplete({ kind, percent, amount }: AlertRule): boolean {
  if (kind === "percent") return !!percent && percent > 0 && percent < 100;
  return kind !== "target" || (/^\d{1,9}(\.\d{1,3})?$/.test(amount ?? "") && Number(amount) > 0);
}
