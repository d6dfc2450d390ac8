import type { ComparisonBrief, Tracking, TrackingQuerySort } from "api-types";
import { formatAgo, formatMoney, Icon, joinFacts, Link, Sparkline, t, tAs } from "kit";
import type { ReactNode } from "react";
import { Change } from "../parts/Change";
import { ProductPicture } from "../parts/ProductRow";
import { StatusBadge } from "../parts/StatusBadge";
import { describeShared } from "../parts/sharing";
import { causeOf, isFailing, statusOf } from "../parts/status";
import { formatUnitCost } from "../parts/units";
import { type Order, setFilters } from "./filters";
import { describeComparison, Name, TargetProgress } from "./TrackingRow";

const sparklinePrices = 10;

const columns: [TrackingQuerySort, string][] = [
  ["title", t("Product")],
  ["shop", t("Shop")],
  ["price", t("Price")],
  ["change", t("Since tracked")],
  ["target", t("Target")],
  ["changed", tAs("when the price changed", "Changed")],
];

function Heading({ sort, title, order }: { sort: TrackingQuerySort; title: string; order: Order }) {
  const isSorted = order.sort === sort;
  const startsAscending = sort !== "changed";
  const isAscending = order.reversed ? !startsAscending : startsAscending;
  const direction = isAscending ? "ascending" : "descending";
  const choose = () => setFilters({ sort, reversed: isSorted && !order.reversed ? "true" : "" });
  return (
    <th scope="col" className={`by-${sort}`} aria-sort={isSorted ? direction : undefined}>
      <button type="button" onClick={choose}>
        {title} {isSorted && <Icon name={isAscending ? "arrow-up" : "arrow-down"} />}
      </button>
    </th>
  );
}

function NameCell({ tracking, path }: { tracking: Tracking; path: string }) {
  const { product } = tracking;
  const facts = joinFacts(
    describeShared(product),
    product.variant,
    tracking.tags.join(", "),
    isFailing(product) && causeOf(product),
  );
  return (
    <th scope="row">
      <Link to={path} className="prices-cell">
        <ProductPicture product={product} />
        <span className="row-text">
          <span className="row-title">
            <Name tracking={tracking} />
          </span>
          <span className="row-detail">{facts}</span>
        </span>
      </Link>
    </th>
  );
}

function ComparisonLine({
  tracking,
  comparison,
}: {
  tracking: Tracking;
  comparison: ComparisonBrief;
}) {
  return (
    <tr>
      <td />
      <NameCell tracking={tracking} path={`/comparisons/${comparison.id}`} />
      <td className="muted">{describeComparison(comparison)}</td>
      <td className="by-price">
        <span className="prices-tag">
          {comparison.cheapest && <strong>{formatMoney(comparison.cheapest)}</strong>}
        </span>
      </td>
      <td />
      <td />
      <td />
    </tr>
  );
}

function ProductLine({ tracking, checkbox }: { tracking: Tracking; checkbox: ReactNode }) {
  const { product } = tracking;
  const status = statusOf(product);
  const price = product.price ?? product.lastPrice;

  return (
    <tr>
      <td>{checkbox}</td>
      <NameCell tracking={tracking} path={`/products/${product.id}`} />
      <td className="muted">{product.shop}</td>
      <td className="by-price">
        <span className="prices-tag">
          {price && <strong className={status && "muted"}>{formatMoney(price)}</strong>}
          {status && <StatusBadge status={status} />}
          {product.unitPrice && (
            <span className="small muted">{formatUnitCost(product.unitPrice)}</span>
          )}
        </span>
      </td>
      <td>
        <span className="prices-trend">
          <Sparkline values={tracking.sparkline.slice(-sparklinePrices)} />
          <Change change={tracking.sinceTracked} />
        </span>
      </td>
      <td className="muted">
        <TargetProgress tracking={tracking} />
      </td>
      <td className="muted">{product.lastChange && formatAgo(product.lastChange.at)}</td>
    </tr>
  );
}

interface Props {
  trackings: Tracking[];
  order: Order;
  checkbox(tracking: Tracking): ReactNode;
}

export function TrackedTable({ trackings, order, checkbox }: Props) {
  return (
    <table className="prices-table" aria-label={t("Tracked")}>
      <thead>
        <tr>
          <th scope="col">
            <span className="visually-hidden">{t("Selected")}</span>
          </th>
          {columns.map(([sort, title]) => (
            <Heading key={sort} sort={sort} title={title} order={order} />
          ))}
        </tr>
      </thead>
      <tbody>
        {trackings.map((tracking) =>
          tracking.comparison ? (
            <ComparisonLine
              key={tracking.id}
              tracking={tracking}
              comparison={tracking.comparison}
            />
          ) : (
            <ProductLine key={tracking.id} tracking={tracking} checkbox={checkbox(tracking)} />
          ),
        )}
      </tbody>
    </table>
  );
}
