import type { TrackingQuerySort } from "api-types";
import { navigate, type Option, t, tAs, useAddress } from "kit";
import { isState } from "./states";

export const orders: Option<TrackingQuerySort>[] = [
  ["added", t("Newest")],
  ["target", t("Nearest target")],
  ["changed", t("Last changed")],
  ["change", t("Biggest fall")],
  ["price", tAs("sort order", "Cheapest")],
  ["title", t("Name")],
  ["shop", t("Shop")],
];

/** Filters and order live in the address, so that Home can link to them. */
export function useFilters() {
  const { searchParams } = useAddress();
  const text = (name: string) => searchParams.get(name) || undefined;
  const state = text("state") ?? "";
  const filters = {
    q: text("q"),
    tags: text("tags")?.split(","),
    shop: text("shop"),
    list: text("list"),
    state: isState(state) ? state : undefined,
    since: text("since"),
  };
  const order = {
    sort: orders.find(([sort]) => sort === text("sort"))?.[0] ?? "added",
    reversed: text("reversed") === "true" || undefined,
  };
  return { filters, order, isFiltered: Object.values(filters).some(Boolean) };
}

export type Filters = ReturnType<typeof useFilters>["filters"];
export type Order = ReturnType<typeof useFilters>["order"];

/** An empty value takes the parameter away. */
export function setFilters(changes: Partial<Record<keyof Filters | keyof Order, string>>) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  navigate(url.href, { replace: true });
}
