import type { Product, Tracking } from "api-types";
import {
  api,
  Button,
  confirmAction,
  formatMoney,
  navigate,
  Sheet,
  t,
  toast,
  useQuery,
  useUser,
} from "kit";
import { useState } from "react";
import { causeOf, isFailing, statusOf } from "../parts/status";
import { PurchaseEditor } from "../purchases/PurchaseEditor";
import { ListChoice } from "../tracked/BulkSheets";
import { changeMany } from "../tracked/changes";
import { NameAndNoteSheet } from "./NameAndNoteSheet";
import { WrongPrice } from "./WrongPrice";

function outcomeOf(checked: Product, before: Product): string {
  if (checked.check.lastAt === before.check.lastAt) {
    return t("Not checked yet: it waits for its turn at the shop.");
  }
  if (isFailing(checked)) return `${t("No price.")} ${causeOf(checked)}`;
  const found = checked.price ? formatMoney(checked.price) : statusOf(checked)?.title;
  return found ? t("Checked: {found}", { found }) : t("Checked");
}

async function removeForEveryone(id: string) {
  const isSure = await confirmAction({
    title: t("Remove this product for everyone?"),
    text: t(
      "Its history, pictures and comments go, with everyone’s trackings and purchases of it. They are told.",
    ),
    action: t("Remove"),
  });
  if (!isSure) return;
  await api("DELETE /admin/products/{id}", { id });
  navigate("/prices", { replace: true });
}

export function ProductActions({ product, tracking }: { product: Product; tracking?: Tracking }) {
  const productId = product.id;
  const user = useUser();
  const [sheet, setSheet] = useState<"purchase" | "report" | "note" | "list">();
  const purchases = useQuery("GET /purchases", user ? { query: { productId } } : false);
  const purchase = purchases.data?.items[0];
  const close = () => setSheet(undefined);

  const check = async () => {
    const checked = await api("POST /trackings/{productId}/check", { productId });
    toast(outcomeOf(checked.product, product));
  };

  if (!user) return null;

  return (
    <div className="cluster center prices-actions">
      {product.isTracked && (
        <Button small kind="quiet" icon="arrow-clockwise" onClick={check}>
          {t("Check now")}
        </Button>
      )}
      {tracking && (
        <>
          <Button small kind="quiet" icon="pencil" onClick={() => setSheet("note")}>
            {t("Name and note")}
          </Button>
          <Button small kind="quiet" icon="list-ul" onClick={() => setSheet("list")}>
            {t("Add to a list")}
          </Button>
        </>
      )}
      <Button small kind="quiet" icon="bag-check" onClick={() => setSheet("purchase")}>
        {purchase
          ? t("Bought for {amount}", { amount: formatMoney(purchase.paid) })
          : t("Bought it")}
      </Button>
      <Button small kind="quiet" icon="flag" onClick={() => setSheet("report")}>
        {t("This price is wrong")}
      </Button>
      {user.isAdmin && (
        <Button small kind="quiet" icon="trash" onClick={() => removeForEveryone(productId)}>
          {t("Remove for everyone")}
        </Button>
      )}
      {sheet === "note" && tracking && <NameAndNoteSheet tracking={tracking} onClose={close} />}
      {sheet === "list" && (
        <Sheet title={t("Add to a list")} onClose={close}>
          <ListChoice
            apply={(changes) =>
              changeMany({ productIds: [productId], changes }, t("Saved")).then(close)
            }
          />
        </Sheet>
      )}
      {sheet === "purchase" && (
        <PurchaseEditor product={product} purchase={purchase} onClose={close} />
      )}
      {sheet === "report" && <WrongPrice product={product} onClose={close} />}
    </div>
  );
}
