import { formatDate } from "../core/format";
import { t } from "../core/translate";
import type { ChartSpec, LineSpec } from "./spec";

/** What a line chart shows, newest first, for screen readers. */
export function LineTable({
  label,
  spec,
}: {
  label: string;
  spec: LineSpec & Pick<ChartSpec, "format">;
}) {
  const lines = [{ name: spec.name, points: spec.points }, ...(spec.others ?? [])];
  const rows = lines.flatMap(({ name, points }, line) =>
    points
      .filter((point, index) => point.y !== points[index - 1]?.y)
      .map((point, place) => ({ ...point, name, key: `${line} ${place}` })),
  );
  const gapAt = (time: number) =>
    spec.bands?.spans.some(({ from }) => from === time) ? spec.bands.name : t("Not known");

  return (
    <div className="visually-hidden">
      <table>
        <caption>{label}</caption>
        <thead>
          <tr>
            <th scope="col">{t("From")}</th>
            {lines.length > 1 && <th scope="col">{t("Line")}</th>}
            <th scope="col">{t("Value")}</th>
          </tr>
        </thead>
        <tbody>
          {rows
            .sort((one, other) => other.x - one.x)
            .map(({ x, y, name, key }) => (
              <tr key={key}>
                <td>{formatDate(x)}</td>
                {lines.length > 1 && <td>{name}</td>}
                <td>{y === null ? gapAt(x) : spec.format(y)}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
