import type { Money, Product } from "api-types";
import { api, Button, formatMoney, Notice, t, toast, useUser } from "kit";
import { useState } from "react";
import { WrongPrice } from "./WrongPrice";

/** Asks about a price that the reader doubts. */
export function UnsurePrice({ product, price }: { product: Product; price: Money }) {
  const user = useUser();
  const [isCorrecting, setCorrecting] = useState(false);
  const figure = formatMoney(price);

  const confirm = async () => {
    await api("POST /products/{id}/confirmation", {
      id: product.id,
      body: { amount: price.amount },
    });
    toast(t("Confirmed"));
  };

  return (
    <>
      <Notice tone="warn">
        <strong>{t("Is {figure} the price?", { figure })}</strong>{" "}
        {t(
          "Magpie is not sure that it read the page right. Until that is settled, this price raises no alert.",
        )}
      </Notice>
      {user && (
        <div className="pair">
          <Button onClick={confirm}>{t("Yes, it is")}</Button>
          <Button onClick={() => setCorrecting(true)}>{t("No, correct it")}</Button>
        </div>
      )}
      {isCorrecting && <WrongPrice product={product} onClose={() => setCorrecting(false)} />}
    </>
  );
}
