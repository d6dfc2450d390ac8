import type { Product } from "api-types";
import { Button, t } from "kit";
import { PriceTag } from "../parts/ProductRow";

/** Stays at the foot of a phone's screen. A wider one keeps the whole offer in view. */
export function PriceBar({ product, link }: { product: Product; link: string }) {
  return (
    <section className="prices-bar prices-buy" aria-label={t("Price and shop")}>
      <span className="cluster grow">
        <PriceTag product={product} />
      </span>
      <Button kind="primary" icon="box-arrow-up-right" to={link}>
        {t("Shop")}
      </Button>
    </section>
  );
}
