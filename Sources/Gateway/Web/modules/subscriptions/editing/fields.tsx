import type { SubscriptionPeriod } from "api-types";
import { Field, type FormValues, type Option, plural, Select, t } from "kit";
import { useState } from "react";
import { unitOptions } from "../wording";

const reminderDays = [1, 2, 3, 5, 7, 14, 30, 60];

export function PeriodFields({ value }: { value?: SubscriptionPeriod }) {
  const [unit, setUnit] = useState<string>(value?.unit ?? "month");
  return (
    <div className="pair">
      <Field
        name="period.every"
        type="number"
        min={1}
        label={t("Every")}
        defaultValue={value?.every ?? 1}
        disabled={unit === "once"}
        required
      />
      <Select
        name="period.unit"
        label={t("Period")}
        options={[...unitOptions, ["once", t("one-off")]]}
        value={unit}
        onChange={(event) => setUnit(event.target.value)}
      />
    </div>
  );
}

export const readPeriod = (values: FormValues, name = "period"): SubscriptionPeriod => ({
  every: values.number(`${name}.every`) || 1,
  unit: values.text(`${name}.unit`) as SubscriptionPeriod["unit"],
});

export function reminderOptions(current?: number | null): Option[] {
  const days = [...reminderDays];
  if (current && !days.includes(current)) days.push(current);
  days.sort((one, other) => one - other);
  return [
    ["", t("Never")],
    ["0", t("On the day")],
    ...days.map(
      (count): Option => [
        String(count),
        plural(count, "{count} day before", "{count} days before"),
      ],
    ),
  ];
}
