import type { AlertRule, Money } from "api-types";
import { AmountField, type Option, plural, Select, Tabs, t } from "kit";
import { useState } from "react";

const proposedPercent = 10;
const usualQuietDays = [0, 7, 30, 90];

function quietOption(days: number): Option {
  if (days === 0) return ["0", t("Tell me every time")];
  const title = plural(
    days,
    "Only a new low within {count} day",
    "Only a new low within {count} days",
  );
  return [String(days), title];
}

function proposedRule(kind: AlertRule["kind"], price?: Money | null): AlertRule {
  if (kind === "percent") return { kind, percent: proposedPercent };
  if (kind !== "target") return { kind };
  const target = Math.floor(Number(price?.amount) * (1 - proposedPercent / 100));
  return { kind, amount: target ? String(target) : "", currency: price?.currency };
}

const kinds: Option<AlertRule["kind"]>[] = [
  ["always", t("Any drop")],
  ["percent", t("Percent")],
  ["target", t("Target")],
  ["never", t("Never")],
];

interface Props {
  rule: AlertRule;
  onChange(rule: AlertRule): void;
  /** The price from which a target is suggested. */
  price?: Money | null;
  /** Follows the target's currency, such as "/kg". */
  per?: string;
  withoutTarget?: boolean;
}

export function RuleFields({ rule, onChange, price, per = "", withoutTarget }: Props) {
  const [saved] = useState(rule);
  // The typed field starts anew each time that the slider moves.
  const [slides, setSlides] = useState(0);

  const slide = (percent: number) => {
    setSlides(slides + 1);
    onChange({ ...rule, percent });
  };

  const choose = (kind: AlertRule["kind"]) => {
    if (kind === rule.kind) return;
    if (kind === saved.kind) return onChange(saved);
    onChange(proposedRule(kind, price));
  };

  const quietDays = new Set([...usualQuietDays, saved.quietDays ?? 0]);
  const targetUnit = rule.currency ? ` (${rule.currency}${per})` : "";

  return (
    <>
      <Tabs
        label={t("Alert")}
        options={kinds.filter(([kind]) => kind !== "target" || !withoutTarget)}
        value={rule.kind}
        onChange={choose}
      />
      {rule.kind === "always" && (
        <Select
          label={t("After an alert")}
          options={[...quietDays].map(quietOption)}
          value={rule.quietDays ?? 0}
          onChange={({ target }) =>
            onChange({ ...rule, quietDays: Number(target.value) || undefined })
          }
        />
      )}
      {rule.kind === "percent" && (
        <AmountField
          key={slides}
          name="rule.percent"
          label={t("Falls by at least (%)")}
          defaultValue={rule.percent ?? ""}
          required
          onChange={(percent) => onChange({ ...rule, percent: Number(percent) })}
        />
      )}
      {rule.kind === "percent" && (
        <input
          type="range"
          aria-label={t("Percentage")}
          min={1}
          max={75}
          value={rule.percent || 1}
          onChange={({ target }) => slide(Number(target.value))}
        />
      )}
      {rule.kind === "target" && (
        <AmountField
          name="rule.amount"
          label={t("Target price") + targetUnit}
          defaultValue={rule.amount ?? ""}
          required
          onChange={(amount) => onChange({ ...rule, amount })}
        />
      )}
    </>
  );
}
