import type { PantryItem } from "api-types";
import {
  Button,
  Card,
  Chips,
  Empty,
  joinFacts,
  PagedList,
  Picture,
  Row,
  Screen,
  SearchField,
  Section,
  t,
  usePaged,
  useQuery,
  useSearchParam,
} from "kit";
import { useState } from "react";
import {
  asOptions,
  Expiry,
  formatQuantity,
  SummaryFigures,
  takeFromStock,
  useLivePantry,
  useShelves,
} from "../shared";
import { AddByHand } from "./AddByHand";

/** What one tap uses: a piece, or all of what is measured. */
const portionOf = ({ quantity, unit }: PantryItem) => (unit || quantity < 1 ? t("all") : "1");

export default function Stock() {
  const [q, setQ] = useSearchParam("q");
  const [pantryId, setPantry] = useSearchParam("pantry");
  const [categoryId, setCategory] = useSearchParam("category");
  const [isAdding, setAdding] = useState(false);
  const { pantries, categories } = useShelves();
  const summary = useQuery("GET /pantry/summary").data;
  const items = usePaged("GET /pantry/items", { query: { q, pantryId, categoryId } });
  useLivePantry();
  const used = categories.filter(({ id, itemCount }) => itemCount > 0 || id === categoryId);

  const choose = (chosen: string[]) => {
    const last = (among: { id: string }[]) =>
      chosen.filter((id) => among.some((one) => one.id === id)).pop() ?? "";
    setPantry(last(pantries));
    setCategory(last(categories));
  };

  const empty = summary?.total ? (
    <Empty icon="search" title={t("Nothing matches")} />
  ) : (
    <Empty
      icon="basket"
      title={t("Your pantry is empty")}
      text={t("Scan or add what you buy, and Magpie tells you what to eat first.")}
    >
      <Button kind="primary" icon="upc-scan" to="/pantry/scan">
        {t("Scan something")}
      </Button>
    </Empty>
  );

  return (
    <Screen
      title={t("Pantry")}
      actions={
        <>
          <Button icon="plus-lg" label={t("Add by hand")} onClick={() => setAdding(true)} />
          <Button icon="house-heart" label={t("Household")} to="/pantry/household" />
        </>
      }
    >
      {!!summary?.total && (
        <>
          <Card>
            <SummaryFigures summary={summary} />
          </Card>
          <div className="stack">
            <SearchField label={t("Search the pantry")} value={q} onChange={setQ} />
            <Chips
              label={t("Filter")}
              options={asOptions([...pantries, ...used])}
              value={[pantryId, categoryId]}
              onChange={choose}
            />
          </div>
        </>
      )}
      <Section title={t("Eat first")}>
        <PagedList query={items} empty={empty}>
          {(item) => (
            <Row
              key={item.id}
              leading={item.image && <Picture src={item.image} />}
              title={item.name}
              detail={joinFacts(
                formatQuantity(item),
                pantries.find(({ id }) => id === item.pantryId)?.name,
                item.opened && t("opened"),
              )}
              value={<Expiry item={item} />}
              to={`/pantry/items/${item.id}`}
              actions={
                <Button
                  small
                  kind="quiet"
                  icon="check2"
                  label={t("Consume: {name}, {portion}", {
                    name: item.name,
                    portion: portionOf(item),
                  })}
                  onClick={() => takeFromStock(item, "consumed")}
                >
                  {portionOf(item)}
                </Button>
              }
            />
          )}
        </PagedList>
      </Section>
      {isAdding && (
        <AddByHand pantryId={pantryId} categoryId={categoryId} onClose={() => setAdding(false)} />
      )}
    </Screen>
  );
}
