import type { ComparisonBrief, Tracking } from "api-types";
import { formatMoney, formatPercent, Icon, joinFacts, plural, Row, t } from "kit";
import type { ReactNode } from "react";
import { ProductPicture, ProductRow } from "../parts/ProductRow";
import { describeRule } from "../tracking/rules";

export const nameOf = ({ name, product }: Tracking) => name ?? product.title;

export function describeComparison({ listings, cheapestShop }: ComparisonBrief): string {
  const cheapest = cheapestShop && t("cheapest at {cheapestShop}", { cheapestShop });
  return joinFacts(plural(listings, "{count} shop", "{count} shops"), cheapest);
}

/** How far the price is from the target, or else the rule. */
export function TargetProgress({
  tracking: { paused, rule, threshold, alreadyMet, percentToThreshold },
}: {
  tracking: Tracking;
}) {
  if (paused) return <>{t("Paused")}</>;
  if (!threshold) return <>{describeRule(rule)}</>;
  const target = formatMoney(threshold);
  if (alreadyMet) {
    return <strong className="good">{t("Target of {target} met", { target })}</strong>;
  }
  if (!percentToThreshold) return <>{t("Target {target}", { target })}</>;
  const decimals = percentToThreshold < 1 ? 2 : 0;
  const distance = formatPercent(percentToThreshold, decimals);
  return <>{t("{distance} to go to {target}", { distance, target })}</>;
}

export function Name({ tracking }: { tracking: Tracking }) {
  return (
    <>
      {tracking.private && (
        <>
          <Icon name="lock" label={t("Private")} />{" "}
        </>
      )}
      {tracking.comparison?.name ?? nameOf(tracking)}
    </>
  );
}

export function TrackingRow({ tracking, actions }: { tracking: Tracking; actions?: ReactNode }) {
  const { product, comparison } = tracking;
  if (comparison) {
    return (
      <Row
        to={`/comparisons/${comparison.id}`}
        leading={<ProductPicture product={product} />}
        title={<Name tracking={tracking} />}
        detail={describeComparison(comparison)}
        value={comparison.cheapest && <strong>{formatMoney(comparison.cheapest)}</strong>}
      />
    );
  }

  const detail = (
    <>
      <span className="prices-line">{joinFacts(product.shop, product.variant)}</span>
      <TargetProgress tracking={tracking} />
    </>
  );

  return (
    <ProductRow
      product={product}
      title={<Name tracking={tracking} />}
      detail={detail}
      actions={actions}
    />
  );
}
