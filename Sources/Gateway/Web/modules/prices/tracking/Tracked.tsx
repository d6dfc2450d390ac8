import type { Tracking } from "api-types";
import {
  Button,
  Chips,
  Empty,
  Icon,
  List,
  PagedList,
  Row,
  Screen,
  SearchField,
  Select,
  t,
  useLiveEvent,
  usePaged,
  useQuery,
  useSearchParam,
} from "kit";
import { Banners } from "../parts/Banners";
import { ProductRow } from "../parts/ProductRow";
import { describeRule } from "./rules";

const orders = [
  ["added", t("Newest", "Più recenti")],
  ["changed", t("Last changed", "Ultima variazione")],
  ["change", t("Biggest fall", "Calo maggiore")],
  ["price", t("Cheapest", "Meno cari")],
  ["title", t("Name", "Nome")],
] as const;
type Order = (typeof orders)[number][0];

function Summary({ tracking }: { tracking: Tracking }) {
  return (
    <>
      {tracking.private && (
        <>
          <Icon name="lock" label={t("Private", "Privato")} />{" "}
        </>
      )}
      {tracking.paused ? t("Paused", "In pausa") : describeRule(tracking.rule)}
    </>
  );
}

export default function Tracked() {
  const [q, setQ] = useSearchParam("q");
  const [sort, setSort] = useSearchParam<Order>("sort", "added");
  const [tagText, setTagText] = useSearchParam("tags");
  const tags = tagText.split(",").filter(Boolean);
  const trackings = usePaged("GET /trackings", { query: { q, sort, tags } });
  const allTags = new Set([...(useQuery("GET /trackings/tags").data?.items.map((tag) => tag.name) ?? []), ...tags]);
  useLiveEvent("inbox", trackings.reload);
  const empty =
    q || tagText ? (
      <Empty icon="search" title={t("Nothing matches", "Nessun risultato")} />
    ) : (
      <Empty icon="bookmark" title={t("You track nothing yet", "Non segui ancora nulla")}>
        <Button kind="primary" to="/add">
          {t("Track a product", "Segui un prodotto")}
        </Button>
      </Empty>
    );
  return (
    <Screen
      title={t("Tracked", "Seguiti")}
      actions={<Button icon="plus-lg" label={t("Add a product", "Aggiungi un prodotto")} to="/add" />}
    >
      <Banners tracksAny={!!trackings.data?.items.length} />
      <div className="prices-filters">
        <SearchField label={t("Search", "Cerca")} value={q} onChange={setQ} />
        <Select
          hideLabel
          label={t("Order", "Ordine")}
          options={orders}
          value={sort}
          onChange={(event) => setSort(event.target.value as Order)}
        />
      </div>
      <Chips
        label={t("Tags", "Etichette")}
        options={[...allTags].map((tag) => [tag, tag])}
        value={tags}
        onChange={(chosen) => setTagText(chosen.join(","))}
      />
      <PagedList query={trackings} empty={empty}>
        {(tracking) => (
          <ProductRow
            key={tracking.id}
            product={tracking.product}
            sparkline={tracking.sparkline}
            detail={<Summary tracking={tracking} />}
          />
        )}
      </PagedList>
      <List>
        <Row icon="bag-check" title={t("Purchases", "Acquisti")} to="/purchases" />
        <Row icon="shop" title={t("Shop comparisons", "Confronti tra negozi")} to="/comparisons" />
        <Row icon="arrow-down-up" title={t("Import and export", "Importa ed esporta")} to="/prices/import" />
      </List>
    </Screen>
  );
}
