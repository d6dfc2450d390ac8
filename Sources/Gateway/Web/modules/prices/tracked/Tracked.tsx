import type { Tracking } from "api-types";
import {
  api,
  Button,
  Empty,
  List,
  Loaded,
  largestPage,
  MorePages,
  plural,
  Screen,
  t,
  useIsWide,
  useLiveEvent,
  usePaged,
} from "kit";
import { useState } from "react";
import { Banners } from "../parts/Banners";
import { FirstChecks } from "../parts/FirstChecks";
import { BulkBar } from "./BulkBar";
import { FilterBar } from "./FilterBar";
import { type Filters, useFilters } from "./filters";
import { TrackedTable } from "./TrackedTable";
import { nameOf, TrackingRow } from "./TrackingRow";

/** Includes the trackings that the list has not loaded yet. */
async function allMatching(filters: Filters): Promise<string[]> {
  const ids: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await api("GET /trackings", { query: { ...filters, limit: largestPage, cursor } });
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.next ?? undefined;
  } while (cursor);
  return ids;
}

/**
 * Nothing while the user is not selecting.
 * Another filter ends it, so that nothing unseen stays selected.
 */
function useSelection(filters: Filters) {
  const view = JSON.stringify(filters);
  const [selection, setSelection] = useState<{ view: string; ids: string[] }>();
  const select = (ids?: string[]) => setSelection(ids && { view, ids });
  return [selection?.view === view ? selection.ids : undefined, select] as const;
}

function EmptyList({ isFiltered }: { isFiltered: boolean }) {
  if (isFiltered) return <Empty icon="search" title={t("Nothing matches")} />;
  return (
    <Empty icon="bookmark" title={t("You track nothing yet")}>
      <Button kind="primary" to="/add">
        {t("Track a product")}
      </Button>
    </Empty>
  );
}

export default function Tracked() {
  const { filters, order, isFiltered } = useFilters();
  const [selected, select] = useSelection(filters);
  const isWide = useIsWide();
  const folded = usePaged("GET /trackings", {
    query: { ...filters, ...order, foldComparisons: !isFiltered },
  });
  // A comparison's row stands for several trackings, and selecting needs a row for each.
  const hidesSome = !!selected && !!folded.data?.items.some((tracking) => tracking.comparison);
  const unfolded = usePaged("GET /trackings", hidesSome && { query: { ...filters, ...order } });
  const trackings = unfolded.data ? unfolded : folded;
  const total = trackings.data?.total ?? 0;
  useLiveEvent("inbox", trackings.reload);

  const setSelected = (id: string, isSelected: boolean) => {
    const others = selected?.filter((other) => other !== id) ?? [];
    select(isSelected ? [...others, id] : others);
  };

  const checkbox = (tracking: Tracking) => (
    <input
      type="checkbox"
      className="prices-check"
      aria-label={t("Select {name}", { name: nameOf(tracking) })}
      checked={selected?.includes(tracking.id) ?? false}
      onChange={({ target }) => setSelected(tracking.id, target.checked)}
    />
  );

  const rows = (items: Tracking[]) =>
    isWide ? (
      <TrackedTable trackings={items} order={order} checkbox={checkbox} />
    ) : (
      <List>
        {items.map((tracking) => (
          <TrackingRow
            key={tracking.id}
            tracking={tracking}
            actions={selected && checkbox(tracking)}
          />
        ))}
      </List>
    );

  return (
    <Screen
      title={t("Tracked")}
      actions={<Button icon="plus-lg" label={t("Add a product")} to="/add" />}
      wide
    >
      <Banners tracksAny={total > 0} />
      <FirstChecks />
      <FilterBar filters={filters} order={order} />
      {total > 0 && (
        <div className="cluster">
          <strong className="grow tracked-count" aria-live="polite">
            {plural(total, "{count} product", "{count} products")}
          </strong>
          {!selected && !isWide && (
            <Button small kind="quiet" onClick={() => select([])}>
              {t("Select")}
            </Button>
          )}
          <Button small kind="quiet" onClick={async () => select(await allMatching(filters))}>
            {t("Select all")}
          </Button>
        </div>
      )}
      <Loaded query={trackings}>
        {({ items }) => (items.length > 0 ? rows(items) : <EmptyList isFiltered={isFiltered} />)}
      </Loaded>
      <MorePages query={trackings} />
      {selected && <BulkBar productIds={selected} onDone={() => select(undefined)} />}
    </Screen>
  );
}
