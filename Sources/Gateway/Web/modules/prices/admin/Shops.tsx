import type { ShopHealth } from "api-types";
import { Badge, Empty, formatAgo, formatDateTime, joinFacts, PagedList, plural, Row, Screen, t, usePaged } from "kit";
import { Banners } from "../parts/Banners";

function Health({ shop: { failing, pausedUntil } }: { shop: ShopHealth }) {
  if (failing > 0) return <Badge tone="bad">{t(`${failing} failing`, `${failing} in errore`)}</Badge>;
  return pausedUntil ? (
    <Badge tone="warn">{t("Paused", "In pausa")}</Badge>
  ) : (
    <Badge tone="good">{t("Healthy", "In salute")}</Badge>
  );
}

function describe({ products, lastReadAt, pausedUntil, lastFailure }: ShopHealth) {
  const facts = [
    plural(products, t("product", "prodotto"), t("products", "prodotti")),
    lastReadAt && `${t("read", "letto")} ${formatAgo(lastReadAt)}`,
    pausedUntil && `${t("left alone until", "in pausa fino al")} ${formatDateTime(pausedUntil)}`,
    lastFailure,
  ];
  return joinFacts(...facts);
}

export default function Shops() {
  const shops = usePaged("GET /admin/shops");
  return (
    <Screen title={t("Shops", "Negozi")} back="/account">
      <Banners tracksAny={false} />
      <PagedList query={shops} empty={<Empty icon="shop" title={t("No shops yet", "Ancora nessun negozio")} />}>
        {(shop) => <Row key={shop.name} title={shop.name} detail={describe(shop)} value={<Health shop={shop} />} />}
      </PagedList>
    </Screen>
  );
}
