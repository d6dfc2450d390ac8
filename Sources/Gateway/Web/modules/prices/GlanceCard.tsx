import type { FeedItem } from "api-types";
import {
  Badge,
  Button,
  Card,
  formatMoney,
  Link,
  List,
  Loaded,
  type Option,
  Row,
  refreshQueries,
  slowPollSeconds,
  Tabs,
  t,
  tAs,
  usePolling,
  useQuery,
  useSearchParam,
  useUser,
} from "kit";
import { PercentChange } from "./parts/Change";
import { PriceChart } from "./product/PriceChart";

type Show = "tracked" | "most-tracked" | "drop-percent";

function Price({ item }: { item: FeedItem }) {
  if (!item.price) return <Badge>{t("No price")}</Badge>;
  return (
    <>
      <strong>{formatMoney(item.price)}</strong>
      <PercentChange percent={item.changePercent ?? 0} />
    </>
  );
}

function OneProduct({ id }: { id: string }) {
  return (
    <Loaded query={useQuery("GET /feeds/products/{id}", { id })}>
      {(item) => (
        <Card>
          <Link to={`/products/${id}`} className="row-title">
            {item.title}
          </Link>
          <div className="cluster">
            <Price item={item} />
          </div>
          <PriceChart id={id} days={90} />
        </Card>
      )}
    </Loaded>
  );
}

function TopTen() {
  const user = useUser();
  const [asked, setShow] = useSearchParam<Show>("show", user ? "tracked" : "most-tracked");
  const show = asked === "tracked" && !user ? "most-tracked" : asked;
  const own = useQuery("GET /feeds/tracked", show === "tracked" && {});
  const top = useQuery("GET /feeds/top/{kind}", show !== "tracked" && { kind: show });
  const options: Option<Show>[] = [
    ["tracked", t("Mine")],
    ["most-tracked", tAs("tab of the most tracked products", "Top")],
    ["drop-percent", t("Drops")],
  ];

  return (
    <>
      <Tabs
        label={t("Prices")}
        options={options.filter(([option]) => user || option !== "tracked")}
        value={show}
        onChange={setShow}
      />
      <Loaded query={show === "tracked" ? own : top}>
        {({ items }) =>
          items.length === 0 ? (
            <Button to="/prices">{t("Track a product")}</Button>
          ) : (
            <List>
              {items.map((item) => (
                <Row
                  key={item.id}
                  to={`/products/${item.id}`}
                  title={item.title}
                  value={<Price item={item} />}
                />
              ))}
            </List>
          )
        }
      </Loaded>
    </>
  );
}

export default function GlanceCard() {
  const [id] = useSearchParam("product");
  usePolling({ reload: refreshQueries }, { everySeconds: slowPollSeconds });
  return id ? <OneProduct id={id} /> : <TopTen />;
}
