import type { Money } from "api-types";
import { Badge, formatMoney, t } from "kit";

export function RetractedPrice({ price }: { price: Money }) {
  return (
    <>
      <s>{formatMoney(price)}</s>
      <Badge tone="warn">{t("Retracted")}</Badge>
    </>
  );
}
