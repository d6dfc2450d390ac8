import type { Money } from "api-types";
import { addDays, Chart, formatMoney, Loaded, t, today, useQuery } from "kit";

interface Props {
  id: string;
  /** The whole history if left out. */
  days?: number;
  target?: Money | null;
}

export function PriceChart({ id, days, target }: Props) {
  // A whole day, so that the reply can be found again offline.
  const from = days ? `${addDays(today(), -days)}T00:00:00Z` : undefined;
  const chart = useQuery("GET /products/{id}/chart", { id, query: { from } });
  if (!chart.data)
    return (
      <div className="chart">
        <Loaded query={chart}>{() => null}</Loaded>
      </div>
    );
  const { currency } = chart.data;
  const points = chart.data.points.map(({ at, amount }) => ({ x: Date.parse(at), y: amount ? Number(amount) : null }));
  const priced = points.flatMap(({ x, y }) => (y === null ? [] : [{ x, y }])).sort((a, b) => a.y - b.y);
  const [low, high] = [priced[0], priced.at(-1)];
  if (!currency || !low || !high || points.length < 2)
    return <p className="muted">{t("Too few checks for a chart.", "Troppo pochi controlli per un grafico.")}</p>;
  const format = (value: number) => formatMoney({ amount: String(value), currency });
  const marks = [
    { ...low, label: format(low.y), color: "--good", below: true },
    { ...high, label: format(high.y), color: "--bad" },
  ];
  return (
    <Chart
      kind="line"
      stepped
      label={t(
        `Price history, between ${format(low.y)} and ${format(high.y)}`,
        `Storico dei prezzi, tra ${format(low.y)} e ${format(high.y)}`,
      )}
      points={points}
      marks={low.y < high.y ? marks : []}
      level={
        target?.currency === currency
          ? { y: Number(target.amount), label: `${t("Target", "Obiettivo")} ${formatMoney(target)}` }
          : undefined
      }
      format={format}
    />
  );
}
