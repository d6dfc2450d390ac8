import { ChannelOffer } from "account/channels/ChannelOffer";
import type { Product } from "api-types";
import {
  Card,
  formatMoney,
  Loaded,
  type Option,
  refreshQueries,
  Screen,
  Stat,
  Tabs,
  t,
  useLiveEvent,
  useParam,
  usePolling,
  useQuery,
  useSearchParam,
  useStore,
} from "kit";
import { OtherShops } from "../comparisons/OtherShops";
import { justTracked, useResumedTracking } from "../tracking/start";
import { Comments } from "./Comments";
import { Details } from "./Details";
import { History } from "./History";
import { Offer } from "./Offer";
import { PriceChart } from "./PriceChart";
import { ProductActions } from "./ProductActions";

const ranges: Option[] = [
  ["30", "1M"],
  ["90", "3M"],
  ["180", "6M"],
  ["365", t("1Y", "1A")],
  ["all", t("All", "Tutto")],
];
const panels = { history: History, details: Details, shops: OtherShops, comments: Comments };
type Panel = keyof typeof panels;
const panelTitles: Option<Panel>[] = [
  ["history", t("History", "Storico")],
  ["details", t("Details", "Dettagli")],
  ["shops", t("Shops", "Negozi")],
  ["comments", t("Comments", "Commenti")],
];

function Content({ product }: { product: Product }) {
  const { id, lowest, average, highest } = product;
  const [range, setRange] = useSearchParam<string>("range", "365");
  const [panel, setPanel] = useSearchParam<Panel>("tab", "history");
  const tracking = useQuery("GET /trackings/{productId}", product.isTracked && { productId: id }).data;
  const Shown = Object.hasOwn(panels, panel) ? panels[panel] : History;
  const figures = [
    [t("Lowest", "Minimo"), lowest],
    [t("Average", "Media"), average],
    [t("Highest", "Massimo"), highest],
  ] as const;
  return (
    <div className="prices-product">
      <div className="stack prices-offer">
        <Offer product={product} tracking={tracking} />
        <ProductActions product={product} />
      </div>
      <div className="stack">
        {lowest && (
          <Card>
            <Tabs label={t("Period", "Periodo")} options={ranges} value={range} onChange={setRange} />
            <PriceChart id={id} days={Number(range) || undefined} target={tracking?.threshold} />
            <div className="stats">
              {figures.map(([label, money]) => money && <Stat key={label} label={label} value={formatMoney(money)} />)}
            </div>
          </Card>
        )}
        <Tabs
          label={t("About this product", "Su questo prodotto")}
          options={panelTitles}
          value={panel}
          onChange={setPanel}
        />
        <Shown product={product} />
      </div>
    </div>
  );
}

export default function ProductScreen() {
  const id = useParam("id");
  const product = useQuery("GET /products/{id}", { id });
  const isJustTracked = useStore(justTracked) === id;
  useResumedTracking(id);
  usePolling({ reload: () => refreshQueries("/products") }, product.data?.status === "pending" && 3);
  useLiveEvent("inbox", (event) => event !== undefined && refreshQueries("/products"));
  return (
    <Screen title={product.data?.shop ?? t("Product", "Prodotto")} documentTitle={product.data?.title} back="/" wide>
      <Loaded query={product}>{(data) => <Content product={data} />}</Loaded>
      {isJustTracked && <ChannelOffer />}
    </Screen>
  );
}
