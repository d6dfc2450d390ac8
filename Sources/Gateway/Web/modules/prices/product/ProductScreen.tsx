import type { Product } from "api-types";
import {
  Loaded,
  type Option,
  refreshQueries,
  Screen,
  Tabs,
  t,
  useLiveEvent,
  useParam,
  usePolling,
  useQuery,
  useSearchParam,
  useStore,
  useUser,
} from "kit";
import { ChannelOffer } from "shared/channels/ChannelOffer";
import { OtherShops } from "../comparisons/OtherShops";
import { justTracked, useResumedTracking } from "../tracking/start";
import { ChartCard } from "./ChartCard";
import { Comments } from "./Comments";
import { Details } from "./Details";
import { History } from "./History";
import { Offer } from "./Offer";
import { OtherOffers } from "./OtherOffers";
import { PriceBar } from "./PriceBar";
import { ProductActions } from "./ProductActions";
import { Variants } from "./Variants";

const panels = { history: History, details: Details, shops: OtherShops, comments: Comments };
type Panel = keyof typeof panels;
const panelTitles: Option<Panel>[] = [
  ["history", t("History")],
  ["details", t("Details")],
  ["shops", t("Shops")],
  ["comments", t("Comments")],
];

function Content({ product }: { product: Product }) {
  const { id } = product;
  const [panel, setPanel] = useSearchParam<Panel>("tab", "history");
  const tracking = useQuery(
    "GET /trackings/{productId}",
    product.isTracked && { productId: id },
  ).data;
  const Shown = Object.hasOwn(panels, panel) ? panels[panel] : History;
  const choices = useQuery("GET /products/{id}/choices", { id }).data;
  const user = useUser();

  return (
    <div className="prices-product">
      <div className="stack prices-offer">
        <Offer product={product} tracking={tracking} />
        {user && choices && <Variants product={product} tracking={tracking} choices={choices} />}
        <OtherOffers product={product} tracking={tracking} offers={choices?.offers ?? []} />
        <ProductActions product={product} tracking={tracking} />
      </div>
      <div className="stack prices-past">
        <ChartCard product={product} target={tracking?.threshold} />
        <Tabs
          label={t("About this product")}
          options={panelTitles}
          value={panel}
          onChange={setPanel}
        />
        <Shown product={product} />
      </div>
      <PriceBar product={product} link={tracking?.link ?? product.url} />
    </div>
  );
}

export default function ProductScreen() {
  const id = useParam("id");
  const product = useQuery("GET /products/{id}", { id });
  const isJustTracked = useStore(justTracked) === id;
  useResumedTracking(id);
  usePolling(
    { reload: () => refreshQueries("/products") },
    { everySeconds: 3, isActive: product.data?.status === "pending" },
  );
  useLiveEvent("inbox", (event) => event !== undefined && refreshQueries("/products"));

  return (
    <Screen
      title={product.data?.shop ?? t("Product")}
      documentTitle={product.data?.title}
      back="/prices"
      wide
    >
      <Loaded query={product}>{(data) => <Content product={data} />}</Loaded>
      {isJustTracked && <ChannelOffer />}
    </Screen>
  );
}
