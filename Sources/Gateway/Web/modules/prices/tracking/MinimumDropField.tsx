import { formatPercent, type Option, Select, t } from "kit";
import { proposedMinimumDrop } from "./start";

const usualPercents = [0, 1, 2, 5];

export function MinimumDropField({
  saved,
  onChange,
}: {
  saved?: number | null;
  onChange?(percent: number): void;
}) {
  const chosen = saved ?? proposedMinimumDrop;
  const options = [...new Set([...usualPercents, chosen])].map(
    (percent): Option => [String(percent), percent ? formatPercent(percent) : t("Ignore none")],
  );
  return (
    <Select
      name="minimumDrop"
      label={t("Ignore drops under")}
      options={options}
      defaultValue={chosen}
      onChange={({ target }) => onChange?.(Number(target.value))}
    />
  );
}
