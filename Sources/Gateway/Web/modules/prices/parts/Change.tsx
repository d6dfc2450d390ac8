import type { PriceChange } from "api-types";
import { Badge, formatPercent, Icon, t } from "kit";

export function PercentChange({ percent }: { percent: number }) {
  if (percent === 0) return null;
  const isFall = percent < 0;
  return (
    <Badge tone={isFall ? "good" : "bad"}>
      <Icon name={isFall ? "arrow-down" : "arrow-up"} label={isFall ? t("Down") : t("Up")} />
      {formatPercent(Math.abs(percent))}
    </Badge>
  );
}

/** Nothing for a price that has never moved. */
export const Change = ({ change }: { change?: PriceChange | null }) => (
  <PercentChange percent={change?.percent ?? 0} />
);
