import type { Money } from "api-types";
import { Chart, formatDate, moneyFormatter } from "kit";

interface Props {
  label: string;
  months: { firstDay: string; total: Money }[];
  currency: string;
}

/** One bar for each month. */
export function SpendingChart({ label, months, currency }: Props) {
  const slices = months.map(({ firstDay, total }) => ({
    label: formatDate(firstDay, { month: "short" }),
    value: Number(total.amount),
  }));
  return <Chart kind="bar" label={label} slices={slices} format={moneyFormatter(currency)} />;
}
