import type { AlertRule } from "api-types";
import { formatMoney, formatNumber, formatPercent, t } from "kit";

const validAmount = /^\d{1,9}(\.\d{1,3})?$/;

export function describeRule({ kind, percent, amount, currency }: AlertRule): string {
  if (kind === "never") return t("No price alerts");
  if (kind === "percent") {
    return t("When it falls by {percent}", { percent: formatPercent(percent ?? 0) });
  }
  if (kind !== "target" || !amount) return t("On every drop");
  const target = currency ? formatMoney({ amount, currency }) : formatNumber(Number(amount));
  return t("At {target} or less", { target });
}

/** False while a number is still being typed. */
export function isComplete({ kind, percent, amount }: AlertRule): boolean {
  if (kind === "percent") return !!percent && percent > 0 && percent < 100;
  if (kind !== "target") return true;
  return validAmount.test(amount ?? "") && Number(amount) > 0;
}
