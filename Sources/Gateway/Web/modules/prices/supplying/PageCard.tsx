import type { Money, PagePreview, Product, TrialReading } from "api-types";
import {
  api,
  Button,
  formatAgo,
  formatMoney,
  formatNumber,
  List,
  language,
  Notice,
  Row,
  sourceLanguage,
  t,
  useQuery,
} from "kit";
import { type ReactNode, useState } from "react";
import { StatusBadge } from "../parts/StatusBadge";
import { statusOf } from "../parts/status";
import { CompactHistory } from "./CompactHistory";
import type { PageCopy } from "./copyPage";
import { TrackForm } from "./TrackForm";
import { storePage } from "./usePreview";

const priceOf = ({ amount, currency }: TrialReading): Money | undefined =>
  amount && currency ? { amount, currency } : undefined;

export const isProductPage = ({ status }: TrialReading) =>
  ["in_stock", "out_of_stock", "no_offer"].includes(status);

export function formatReading(reading: TrialReading): string | undefined {
  const price = priceOf(reading);
  if (price) return formatMoney(price);
  return reading.amount ? formatNumber(Number(reading.amount), 3) : undefined;
}

/** Whether Magpie has stored what the page says. */
export function matchesStored(reading: TrialReading, product: Product): boolean {
  const stored = product.price?.amount ?? product.amountWithoutCurrency;
  if (reading.status !== product.status) return false;
  return reading.status !== "in_stock" || Number(reading.amount) === Number(stored);
}

function whyNoPrice({ status, message }: TrialReading): string {
  if (status === "blocked") {
    return t("The shop shows a test in place of the product. Pass it, and try again.");
  }
  const general = t("Magpie finds no price on this page.");
  // The reader words its messages in English only.
  return language === sourceLanguage ? (message ?? general) : general;
}

function Cheaper({ listings }: { listings: Product[] }) {
  return (
    <section className="stack">
      <h3>{t("Cheaper elsewhere")}</h3>
      <List>
        {listings.map(({ id, shop, url, price, check }) => (
          <Row
            key={id}
            title={shop}
            detail={check.lastAt && formatAgo(check.lastAt)}
            value={price && <strong>{formatMoney(price)}</strong>}
            to={url}
          />
        ))}
      </List>
    </section>
  );
}

function UnsureNotice({ product, figure }: { product?: Product; figure: string }) {
  const price = product?.isUnsure ? product.price : undefined;
  const confirm = product && price && (
    <Button
      small
      onClick={() =>
        api("POST /products/{id}/confirmation", { id: product.id, body: { amount: price.amount } })
      }
    >
      {t("Yes")}
    </Button>
  );
  return (
    <Notice tone="warn" action={confirm}>
      {t("Is {figure} the price? Magpie is not sure.", { figure })}
    </Notice>
  );
}

function OutdatedNotice({ product, update }: { product: Product; update(): unknown }) {
  const action = product.isTracked && (
    <Button small onClick={update}>
      {t("Update")}
    </Button>
  );
  return (
    <Notice icon="clock-history" action={action}>
      {product.lastPrice
        ? t("Magpie last saw {amount}.", { amount: formatMoney(product.lastPrice) })
        : t("Magpie has no price for it yet.")}
    </Notice>
  );
}

/** What Magpie has stored of the page's product. `setId` names it once it is stored. */
function useKnownProduct(preview: PagePreview) {
  const [id, setId] = useState(preview.product?.id);
  const latest = useQuery("GET /products/{id}", id ? { id } : false).data;
  const product = latest ?? preview.product ?? undefined;
  const trackingInput = product?.isTracked ? { productId: product.id } : false;
  const tracking = useQuery("GET /trackings/{productId}", trackingInput).data;
  return { product, tracking, setId };
}

interface Props {
  preview: PagePreview;
  /** Left out when it has been stored already. */
  page?: PageCopy;
  /** Where the web app is, if this is not it. */
  home?: string;
  /** Stands beside the price. */
  correction?: ReactNode;
}

/**
 * What Magpie reads on a user's page, what it knows of the product, and tracking it.
 * Nothing is stored unasked.
 */
export function PageCard({ preview, page, home = "", correction }: Props) {
  const { reading, shop, cheaper } = preview;
  const { product, tracking, setId } = useKnownProduct(preview);
  const figure = formatReading(reading);
  const status = statusOf(reading);
  const showsProduct = isProductPage(reading);
  const isStored = !!product && matchesStored(reading, product);
  const isOutdated = showsProduct && !isStored;
  const isUnsure = isStored ? product.isUnsure : preview.isUnsure;
  const hasForm = product?.isTracked ? !!tracking : showsProduct;
  const knowsCurrency = !!reading.currency || !!product?.lastPrice;

  const store = async () => {
    const stored = page ? await storePage(page) : (product as Product);
    setId(stored.id);
    return stored;
  };

  return (
    <div className="stack prices-page">
      <div>
        <p className="small muted">{shop}</p>
        <h2 className="prices-page-title">{reading.title ?? product?.title}</h2>
      </div>
      <div className="cluster spread">
        <div className="cluster">
          {figure && <strong className="prices-figure">{figure}</strong>}
          {status && <StatusBadge status={status} />}
        </div>
        {correction}
      </div>
      {!showsProduct && <Notice tone="warn">{whyNoPrice(reading)}</Notice>}
      {figure && isUnsure && (
        <UnsureNotice product={isStored ? product : undefined} figure={figure} />
      )}
      {product && isOutdated && <OutdatedNotice product={product} update={store} />}
      {product && (
        <CompactHistory product={product} target={tracking?.threshold} hasVerdict={isStored} />
      )}
      {cheaper.length > 0 && <Cheaper listings={cheaper} />}
      {hasForm && (
        <TrackForm
          key={tracking?.id}
          tracking={tracking}
          price={priceOf(reading) ?? product?.lastPrice}
          lacksCurrency={!!reading.amount && !knowsCurrency}
          store={store}
          home={home}
        />
      )}
    </div>
  );
}
