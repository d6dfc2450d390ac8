import { Badge, Empty, formatDate, formatMoney, PagedList, Screen, t, usePaged } from "kit";
import { ProductRow } from "../parts/ProductRow";

export default function Purchases() {
  const purchases = usePaged("GET /purchases");
  return (
    <Screen title={t("Purchases")}>
      <PagedList
        query={purchases}
        empty={
          <Empty
            icon="bag-check"
            title={t("No purchases")}
            text={t(
              "Tap “Bought it” on a product, to hear if it gets cheaper while you can return it.",
            )}
          />
        }
      >
        {({ id, product, paid, returnUntil, saving }) => (
          <ProductRow
            key={id}
            product={product}
            detail={
              <>
                {t("Paid {amount} · return by {date}", {
                  amount: formatMoney(paid),
                  date: formatDate(returnUntil),
                })}{" "}
                {saving && (
                  <Badge tone="good">
                    {t("{amount} less now", { amount: formatMoney(saving) })}
                  </Badge>
                )}
              </>
            }
          />
        )}
      </PagedList>
    </Screen>
  );
}
