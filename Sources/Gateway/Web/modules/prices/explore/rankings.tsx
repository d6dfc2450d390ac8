import type { RankedProduct, Ranking } from "api-types";
import {
  Chips,
  formatMoney,
  formatPercent,
  type Option,
  plural,
  t,
  useQuery,
  useSearchParam,
} from "kit";
import { departmentName } from "../parts/departments";
import { ProductRow } from "../parts/ProductRow";

export const rankings: Option<Ranking>[] = [
  ["drop-percent", t("Biggest drops, in percent")],
  ["drop", t("Biggest drops")],
  ["most-tracked", t("Most tracked")],
  ["range-percent", t("Widest range, in percent")],
  ["range", t("Widest range")],
];

function figure(kind: Ranking, { product, amount, percent }: RankedProduct): string {
  if (!amount) return plural(product.trackers, "{count} tracker", "{count} trackers");
  const size =
    kind === "range-percent" ? formatPercent(Math.abs(percent ?? 0)) : formatMoney(amount);
  return kind.startsWith("drop")
    ? t("{size} less", { size })
    : t("{size} from high to low", { size });
}

export function RankedRow({ kind, item }: { kind: Ranking; item: RankedProduct }) {
  return <ProductRow product={item.product} detail={figure(kind, item)} />;
}

export function useDepartments() {
  const [text, setText] = useSearchParam("departments");
  return [text.split(",").filter(Boolean), (ids: string[]) => setText(ids.join(","))] as const;
}

export function DepartmentFilter() {
  const [chosen, choose] = useDepartments();
  const departments = useQuery("GET /departments").data?.items ?? [];
  return (
    <Chips
      label={t("Departments")}
      options={departments.map(({ id }) => [id, departmentName(id)])}
      value={chosen}
      onChange={choose}
    />
  );
}
