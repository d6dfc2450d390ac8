import { Empty, formatMoney, PagedList, Row, Screen, t, usePaged } from "kit";

export default function Comparisons() {
  const comparisons = usePaged("GET /comparisons");
  return (
    <Screen title={t("Shop comparisons")}>
      <PagedList
        query={comparisons}
        empty={
          <Empty
            icon="shop"
            title={t("No comparisons")}
            text={t("Under a product’s “Shops”, add its link in another shop.")}
          />
        }
      >
        {({ id, name, offers }) => (
          <Row
            key={id}
            to={`/comparisons/${id}`}
            icon="shop"
            title={name}
            detail={offers.map((offer) => offer.product.shop).join(", ")}
            value={offers[0]?.total ? <strong>{formatMoney(offers[0].total)}</strong> : undefined}
          />
        )}
      </PagedList>
    </Screen>
  );
}
