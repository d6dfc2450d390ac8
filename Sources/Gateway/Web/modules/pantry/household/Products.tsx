import type { Grocery } from "api-types";
import {
  Button,
  Empty,
  formatNumber,
  joinFacts,
  PagedList,
  Row,
  Screen,
  SearchField,
  t,
  usePaged,
  useSearchParam,
} from "kit";
import { useState } from "react";
import { buyAgain, useLivePantry } from "../shared";
import { ProductSheet } from "./ProductSheet";

const amountOf = (quantity: number, unit?: string | null) =>
  `${formatNumber(quantity, 3)} ${unit ?? ""}`.trim();

function stockOf({ inStock, unit, otherStock = [] }: Grocery): string {
  const others = otherStock.map((other) => amountOf(other.quantity, other.unit ?? t("pieces")));
  return [amountOf(inStock, unit), ...others].join(" + ");
}

export default function Products() {
  const [q, setQ] = useSearchParam("q");
  const products = usePaged("GET /pantry/products", { query: { q } });
  const [open, setOpen] = useState<Grocery>();
  useLivePantry();

  return (
    <Screen title={t("Known products")} back="/pantry/household">
      <SearchField label={t("Search products")} value={q} onChange={setQ} />
      <PagedList query={products} empty={<Empty icon="box-seam" title={t("No products")} />}>
        {(product) => (
          <Row
            key={product.id}
            title={product.name}
            detail={joinFacts(
              t("{quantity} in stock", { quantity: stockOf(product) }),
              !!product.minimum &&
                t("at least {quantity}", {
                  quantity: amountOf(product.minimum, product.minimumUnit),
                }),
            )}
            onClick={() => setOpen(product)}
            actions={
              <Button
                icon="cart-plus"
                label={t("Buy again: {name}", { name: product.name })}
                onClick={() => buyAgain(product.name)}
              />
            }
          />
        )}
      </PagedList>
      {open && <ProductSheet product={open} onClose={() => setOpen(undefined)} />}
    </Screen>
  );
}
