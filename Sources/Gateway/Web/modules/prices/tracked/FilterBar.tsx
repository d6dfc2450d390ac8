import {
  Chips,
  formatNumber,
  largestPage,
  type Option,
  SearchField,
  Select,
  t,
  tAs,
  useQuery,
} from "kit";
import { type Filters, type Order, orders, setFilters } from "./filters";
import { stateNames } from "./states";

const counted = (name: string, count = 0) => `${name} (${formatNumber(count)})`;

interface ChoiceProps {
  name: "state" | "shop" | "list";
  label: string;
  all: string;
  value?: string;
  options: Option[];
}

function Choice({ name, label, all, value = "", options }: ChoiceProps) {
  const isOffered = !value || options.some(([option]) => option === value);
  // An address may name a value that is no longer among the options.
  const unlisted: Option[] = isOffered ? [] : [[value, value]];
  return (
    <Select
      hideLabel
      label={label}
      options={[["", all], ...options, ...unlisted]}
      value={value}
      onChange={({ target }) => setFilters({ [name]: target.value, since: "" })}
    />
  );
}

export function FilterBar({ filters, order }: { filters: Filters; order: Order }) {
  const overview = useQuery("GET /trackings/overview").data;
  const lists = useQuery("GET /lists", { query: { limit: largestPage } }).data?.items ?? [];
  const known = useQuery("GET /trackings/tags").data?.items.map((tag) => tag.name) ?? [];
  const tags = filters.tags ?? [];
  const states = Object.entries(stateNames).filter(
    ([state]) => overview?.states[state] || state === filters.state,
  );

  return (
    <>
      <div className="prices-filters">
        <SearchField
          label={t("Search")}
          value={filters.q ?? ""}
          onChange={(q) => setFilters({ q })}
        />
        <Choice
          name="state"
          label={t("State")}
          all={t("Any state")}
          value={filters.state}
          options={states.map(([state, name]) => [
            state,
            filters.since ? name : counted(name, overview?.states[state]),
          ])}
        />
        <Choice
          name="shop"
          label={t("Shop")}
          all={t("All shops")}
          value={filters.shop}
          options={overview?.shops.map(({ name, count }) => [name, counted(name, count)]) ?? []}
        />
        <Choice
          name="list"
          label={t("List")}
          all={t("Any list")}
          value={filters.list}
          options={lists.map(({ id, name }) => [id, name])}
        />
        <Select
          hideLabel
          label={tAs("of sorting", "Order")}
          options={orders}
          value={order.sort}
          onChange={({ target }) => setFilters({ sort: target.value, reversed: "" })}
        />
      </div>
      <Chips
        label={t("Tags")}
        options={[...new Set([...known, ...tags])].map((tag) => [tag, tag])}
        value={tags}
        onChange={(chosen) => setFilters({ tags: chosen.join(",") })}
      />
    </>
  );
}
