import type { Product } from "api-types";
import { api, Button, formatMoney, t, toast, useQuery, useUser } from "kit";
import { useState } from "react";
import { PurchaseEditor } from "../purchases/PurchaseEditor";
import { WrongPrice } from "./WrongPrice";

export function ProductActions({ product }: { product: Product }) {
  const productId = product.id;
  const user = useUser();
  const [sheet, setSheet] = useState<"purchase" | "report">();
  const purchase = useQuery("GET /purchases", user ? { query: { productId } } : false).data?.items[0];
  const close = () => setSheet(undefined);
  const check = async () => {
    const { check } = (await api("POST /trackings/{productId}/check", { productId })).product;
    toast(
      check.lastAt === product.check.lastAt
        ? t("It will be checked shortly", "Verrà controllato a breve")
        : t("Checked", "Controllato"),
    );
  };
  if (!user) return null;
  return (
    <div className="cluster center prices-actions">
      {product.isTracked && (
        <Button small kind="quiet" icon="arrow-clockwise" onClick={check}>
          {t("Check now", "Controlla ora")}
        </Button>
      )}
      <Button small kind="quiet" icon="bag-check" onClick={() => setSheet("purchase")}>
        {purchase ? `${t("Bought for", "Comprato a")} ${formatMoney(purchase.paid)}` : t("Bought it", "L’ho comprato")}
      </Button>
      <Button small kind="quiet" icon="flag" onClick={() => setSheet("report")}>
        {t("This price is wrong", "Questo prezzo è sbagliato")}
      </Button>
      {sheet === "purchase" && <PurchaseEditor product={product} purchase={purchase} onClose={close} />}
      {sheet === "report" && <WrongPrice product={product} onClose={close} />}
    </div>
  );
}
