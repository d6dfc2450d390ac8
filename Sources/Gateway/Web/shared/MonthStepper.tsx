import { Button, firstOfNextMonth, firstOfPreviousMonth, formatDate, t } from "kit";

interface Props {
  /** A month is named by its first day. */
  month: string;
  lastMonth?: string;
  onChange(month: string): void;
}

export function MonthStepper({ month, lastMonth, onChange }: Props) {
  return (
    <div className="cluster spread">
      <Button
        icon="chevron-left"
        label={t("Previous month")}
        onClick={() => onChange(firstOfPreviousMonth(month))}
      />
      <strong aria-live="polite">{formatDate(month, { month: "long", year: "numeric" })}</strong>
      <Button
        icon="chevron-right"
        label={t("Next month")}
        disabled={!!lastMonth && month >= lastMonth}
        onClick={() => onChange(firstOfNextMonth(month))}
      />
    </div>
  );
}
