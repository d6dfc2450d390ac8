import type { PantryItem, PantrySummary } from "api-types";
import {
  api,
  Badge,
  formatDate,
  formatDayFromNow,
  formatNumber,
  largestPage,
  type Option,
  refreshQueries,
  Stat,
  t,
  toast,
  useLiveEvent,
  useQuery,
} from "kit";
import { useEffect } from "react";
import { sendQueue } from "./list/offlineQueue";

/** Shows what the others in the household change, and sends what was changed offline. */
export function useLivePantry() {
  useLiveEvent("pantry", () => void refreshQueries("/pantry"));
  useEffect(() => void sendQueue(), []);
}

export function useShelves() {
  const query = { limit: largestPage };
  const pantries = useQuery("GET /pantry/pantries", { query }).data?.items;
  const categories = useQuery("GET /pantry/categories", { query }).data?.items;
  return {
    pantries: pantries ?? [],
    categories: categories ?? [],
    isLoaded: !!pantries && !!categories,
  };
}

export const useProducts = () =>
  useQuery("GET /pantry/products", { query: { limit: largestPage } }).data?.items ?? [];

/** For a field with `list="pantry-products"`. */
export function ProductNames() {
  return (
    <datalist id="pantry-products">
      {useProducts().map(({ id, name }) => (
        <option key={id} value={name} />
      ))}
    </datalist>
  );
}

export const asOptions = (things: { id: string; name: string }[]) =>
  things.map(({ id, name }): Option => [id, name]);

export const formatQuantity = ({ quantity, unit }: { quantity: number; unit?: string | null }) =>
  unit ? `${formatNumber(quantity, 3)} ${unit}` : `× ${formatNumber(quantity, 3)}`;

export function Expiry({ item: { expiresOn, freshness } }: { item: PantryItem }) {
  if (!expiresOn) return null;
  if (freshness === "fresh") return <span className="small muted">{formatDate(expiresOn)}</span>;
  return (
    <Badge tone={freshness === "expired" ? "bad" : "warn"}>{formatDayFromNow(expiresOn)}</Badge>
  );
}

export function SummaryFigures({ summary }: { summary: PantrySummary }) {
  return (
    <div className="stats">
      <Stat label={t("Items")} value={summary.total} />
      <Stat label={t("Expiring")} value={summary.expiring} />
      <Stat label={t("Expired")} value={summary.expired} />
    </div>
  );
}

export async function takeFromStock(
  { id, name }: PantryItem,
  kind: "consumed" | "discarded",
  quantity?: number,
) {
  const use = await api("POST /pantry/items/{id}/uses", { id, body: { kind, quantity } });
  const done = kind === "consumed" ? t("Consumed") : t("Thrown away");
  toast(`${done}: ${name}, ${formatQuantity(use)}`, {
    undo: () => api("DELETE /pantry/uses/{id}", { id: use.id }),
  });
}

export async function buyAgain(name: string) {
  const { id } = await api("POST /pantry/list", { body: { name } });
  toast(t("{name} is on the list", { name }), {
    undo: () => api("DELETE /pantry/list/{id}", { id }),
  });
}
