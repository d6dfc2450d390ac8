import { Card, Chart, moneyFormatter, Tabs, t, useQuery } from "kit";
import { pointsOf, ranges, startOf, useRange } from "../product/periods";

export function ComparisonChart({ id }: { id: string }) {
  const { range, setRange, days } = useRange();
  const chart = useQuery("GET /comparisons/{id}/chart", {
    id,
    query: { from: startOf(days) },
  }).data;
  const lines = chart?.lines ?? [];
  const [first, ...others] = lines.map(({ shop, points }) => ({
    name: shop,
    points: pointsOf(points),
  }));

  return (
    <Card>
      <Tabs label={t("Period")} options={ranges} value={range} onChange={setRange} />
      {chart && first ? (
        <Chart
          kind="line"
          stepped
          label={t("Each shop’s price, without shipping")}
          {...first}
          others={others}
          format={moneyFormatter(chart.currency)}
        />
      ) : (
        <div className="chart" />
      )}
    </Card>
  );
}
