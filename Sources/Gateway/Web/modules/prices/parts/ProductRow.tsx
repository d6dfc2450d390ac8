import type { Product } from "api-types";
import { Button, formatMoney, Link, Picture, Row, t } from "kit";
import type { ReactNode } from "react";
import { Change } from "./Change";
import { departments } from "./departments";
import { StatusBadge } from "./StatusBadge";
import { describeShared } from "./sharing";
import { causeOf, isFailing, nextTry, statusOf } from "./status";

const tints = 5;

/** The first picture, or else an icon for the department. */
export function ProductPicture({ product }: { product: Product }) {
  const { department } = product;
  const tint = department ? (Object.keys(departments).indexOf(department) + 1) % tints : 0;
  const icon = department && departments[department]?.icon;
  return (
    <Picture
      src={product.images[0]}
      icon={icon ?? "bag"}
      className={`prices-picture tint-${tint}`}
    />
  );
}

/** The price with its last change, or why there is none. */
export function PriceTag({ product }: { product: Product }) {
  const status = statusOf(product);
  const shown = product.price ?? product.lastPrice;
  return (
    <>
      {shown && <strong className={status && "muted"}>{formatMoney(shown)}</strong>}
      {status && <StatusBadge status={status} />}
      {shown && !status && <Change change={product.lastChange} />}
    </>
  );
}

interface Props {
  product: Product;
  /** In place of the product's own. */
  title?: ReactNode;
  /** In place of the shop's name. */
  detail?: ReactNode;

  actions?: ReactNode;
}

export function ProductRow({ product, title, detail, actions }: Props) {
  const shared = describeShared(product);
  const failure = isFailing(product) && `${product.shop} · ${causeOf(product)} ${nextTry(product)}`;
  return (
    <Row
      to={`/products/${product.id}`}
      leading={<ProductPicture product={product} />}
      title={title ?? product.title}
      detail={
        <>
          {shared && <span className="prices-line">{shared}</span>}
          {failure || (detail ?? product.shop)}
        </>
      }
      value={
        <span className="prices-trend">
          <span className="prices-tag">
            <PriceTag product={product} />
          </span>
        </span>
      }
      actions={actions}
    />
  );
}

/** A row of cards that scrolls sideways on a phone. */
export function ProductCards({ products }: { products: Product[] }) {
  return (
    <div className="prices-shelf">
      {products.map((product) => (
        <Link key={product.id} to={`/products/${product.id}`} className="card prices-tile">
          <ProductPicture product={product} />
          <span className="row-title">{product.title}</span>
          <span className="cluster spread">
            <PriceTag product={product} />
          </span>
        </Link>
      ))}
    </div>
  );
}

export function SeeAll({ to }: { to: string }) {
  return (
    <Button small kind="quiet" to={to}>
      {t("See all")}
    </Button>
  );
}
