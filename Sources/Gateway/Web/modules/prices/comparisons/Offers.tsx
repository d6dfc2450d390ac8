import type { Comparison } from "api-types";
import {
  api,
  Badge,
  Field,
  Form,
  type FormValues,
  formatDate,
  formatMoney,
  List,
  Row,
  t,
} from "kit";
import type { ReactNode } from "react";
import { PriceTag } from "../parts/ProductRow";
import { formatUnitCost } from "../parts/units";

export function Offers({
  comparison: { offers, rateDate },
  action,
}: {
  comparison: Comparison;
  action?(productId: string): ReactNode;
}) {
  return (
    <>
      <List>
        {offers.map(({ product, total, unitTotal }, index) => (
          <Row
            key={product.id}
            to={`/products/${product.id}`}
            icon="shop"
            title={product.shop}
            detail={
              total && (
                <>
                  {t("{amount} in all", { amount: formatMoney(total) })}
                  {unitTotal && ` · ${formatUnitCost(unitTotal)}`}{" "}
                  {index === 0 && <Badge tone="good">{t("Cheapest")}</Badge>}
                </>
              )
            }
            value={<PriceTag product={product} />}
            actions={action?.(product.id)}
          />
        ))}
      </List>
      {rateDate && (
        <p className="small muted">
          {t("Converted at the rates of {date}", { date: formatDate(rateDate) })}
        </p>
      )}
    </>
  );
}

export async function addListing(url: string): Promise<string> {
  const product = await api("POST /products", { body: { url, private: true } });
  return product.id;
}

export function ShopForm({ onAdded }: { onAdded(productId: string): Promise<unknown> }) {
  const label = t("Its link in another shop");
  const add = async (values: FormValues) => onAdded(await addListing(values.text("url")));
  return (
    <Form inline reset submit={t("Compare")} onSubmit={add}>
      <Field
        name="url"
        inputMode="url"
        hideLabel
        label={label}
        placeholder={label}
        autoComplete="off"
        required
      />
    </Form>
  );
}

export const productIdsOf = (comparison: Comparison) =>
  comparison.offers.map((offer) => offer.product.id);
