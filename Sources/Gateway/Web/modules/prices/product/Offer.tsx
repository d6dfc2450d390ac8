import type { Product, Tracking } from "api-types";
import { Button, Card, displayName, formatAgo, formatMoney, joinFacts, Notice, t } from "kit";
import { useState } from "react";
import { Change } from "../parts/Change";
import { StatusBadge } from "../parts/StatusBadge";
import { describeShared } from "../parts/sharing";
import { statusOf } from "../parts/status";
import { formatUnitCost } from "../parts/units";
import { describeRule } from "../tracking/rules";
import { trackOrSignIn } from "../tracking/start";
import { TrackingEditor } from "../tracking/TrackingEditor";
import { CheckNotice } from "./CheckNotice";
import { Gallery } from "./Gallery";
import { VerdictNote } from "./VerdictNote";

function DestinationNote({ country }: { country: string }) {
  const name = /^[A-Z]{2}$/.test(country) ? displayName("region", country) : country;
  return (
    <Notice icon="info-circle">
      {t(
        "The shop shows its price for delivery to another country ({name}). It may differ from yours, and is compared only with other prices for that country.",
        { name },
      )}
    </Notice>
  );
}

function describeFormerPrice({ price, lastPrice, lastChange }: Product): string | undefined {
  if (!price) return lastPrice ? t("Last known price") : undefined;
  if (!lastChange || lastChange.percent === 0) return undefined;
  return t("Was {amount}", { amount: formatMoney(lastChange.from) });
}

function describePrice(product: Product): string {
  const { variant, unitPrice, converted, shipping, coupon, priceWithCoupon, check } = product;
  const costsShipping = shipping && Number(shipping.amount) > 0;
  return joinFacts(
    variant,
    unitPrice && formatUnitCost(unitPrice),
    converted && `≈ ${formatMoney(converted.value)}`,
    describeFormerPrice(product),
    costsShipping && t("+ {amount} shipping", { amount: formatMoney(shipping) }),
    coupon && t("Coupon: {coupon}", { coupon }),
    priceWithCoupon && t("{amount} once clipped", { amount: formatMoney(priceWithCoupon) }),
    check.lastAt && t("checked {when}", { when: formatAgo(check.lastAt) }),
  );
}

function Price({ product }: { product: Product }) {
  const status = statusOf(product);
  const shown = product.price ?? product.lastPrice;
  return (
    <div>
      <div className="cluster">
        {shown && (
          <strong className={status ? "prices-figure muted" : "prices-figure"}>
            {formatMoney(shown)}
          </strong>
        )}
        {status && <StatusBadge status={status} />}
        {shown && !status && <Change change={product.lastChange} />}
      </div>
      <p className="small muted">{describePrice(product)}</p>
    </div>
  );
}

/** What it is, what it costs, and what to do about it. */
export function Offer({ product, tracking }: { product: Product; tracking?: Tracking }) {
  const [isEditing, setEditing] = useState(false);
  const shared = describeShared(product);
  return (
    <Card>
      <div className="prices-heading">
        <Gallery product={product} />
        <h2 title={product.title}>{tracking?.name ?? product.title}</h2>
      </div>
      <Price product={product} />
      {shared && (
        <Notice icon="people">
          {shared} {t("It raises no alert for you.")}
        </Notice>
      )}
      {tracking?.note && <p className="prose small">{tracking.note}</p>}
      <CheckNotice product={product} />
      {product.destination && <DestinationNote country={product.destination} />}
      <VerdictNote id={product.id} />
      <div className="prices-buttons">
        {tracking ? (
          <Button
            icon={tracking.paused ? "pause-fill" : "bell-fill"}
            onClick={() => setEditing(true)}
          >
            <span className="visually-hidden">{t("Edit alert:")}</span>
            {tracking.paused ? t("Paused") : describeRule(tracking.rule)}
          </Button>
        ) : (
          <Button
            kind="primary"
            icon="bell"
            disabled={product.isTracked}
            onClick={() => trackOrSignIn(product.id)}
          >
            {t("Track")}
          </Button>
        )}
        <Button icon="box-arrow-up-right" to={tracking?.link ?? product.url}>
          {t("Shop")}
        </Button>
      </div>
      {isEditing && tracking && (
        <TrackingEditor tracking={tracking} onClose={() => setEditing(false)} />
      )}
    </Card>
  );
}
