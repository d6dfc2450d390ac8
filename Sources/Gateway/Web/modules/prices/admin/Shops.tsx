import type { ShopHealth } from "api-types";
import {
  Badge,
  Empty,
  formatAgo,
  formatDateTime,
  joinFacts,
  PagedList,
  plural,
  Row,
  Screen,
  t,
  usePaged,
} from "kit";
import { Banners } from "../parts/Banners";
import { healthOf, wayName } from "./shopLabels";

function ShopRow({ shop }: { shop: ShopHealth }) {
  const [health, tone] = healthOf(shop);
  const facts = joinFacts(
    plural(shop.products, "{count} product", "{count} products"),
    wayName(shop.way),
    shop.lastReadAt && t("read {when}", { when: formatAgo(shop.lastReadAt) }),
    shop.pausedUntil && t("left alone until {time}", { time: formatDateTime(shop.pausedUntil) }),
    shop.lastFailure,
  );
  // An address that ends in a name with a dot would be taken for a file's.
  const path = `/admin/shops/${encodeURIComponent(shop.name)}/details`;
  return (
    <Row title={shop.name} detail={facts} value={<Badge tone={tone}>{health}</Badge>} to={path} />
  );
}

export default function Shops() {
  const shops = usePaged("GET /admin/shops");
  return (
    <Screen title={t("Shops")} back="/account">
      <Banners tracksAny={false} />
      <PagedList query={shops} empty={<Empty icon="shop" title={t("No shops yet")} />}>
        {(shop) => <ShopRow key={shop.name} shop={shop} />}
      </PagedList>
    </Screen>
  );
}
