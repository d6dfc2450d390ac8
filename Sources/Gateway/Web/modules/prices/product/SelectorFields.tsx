import type { TrialReading } from "api-types";
import {
  api,
  Button,
  Field,
  type FormValues,
  formatMoney,
  joinFacts,
  Notice,
  Switch,
  t,
  tAs,
} from "kit";
import { useState } from "react";
import { statusOf } from "../parts/status";
import { describeEvidence } from "./evidence";

export const readSelectorFields = (values: FormValues) => ({
  selector: values.optional("selector"),
  render: values.flag("render") || undefined,
});

const kinds: Record<string, string> = {
  price: t("Price"),
  other: t("Another amount"),
  "list-price": t("List price"),
  "per-unit": t("Per kilo, litre or piece"),
  instalment: t("Instalment"),
  shipping: t("Shipping"),
  saving: tAs("money saved", "Saving"),
  "before-tax": t("Before tax"),
  member: t("For members"),
  subscription: t("With a subscription"),
  used: tAs("second-hand", "Used"),
  "add-on": t("Add-on"),
  converted: t("In another currency"),
  "cart-total": t("Cart total"),
  variant: t("Another variant"),
  "other-product": t("Another product"),
};

function formatAmount({ amount, currency }: Pick<TrialReading, "amount" | "currency">) {
  return amount && (currency ? formatMoney({ amount, currency }) : amount);
}

function describeReading(reading: TrialReading): string {
  const amount = formatAmount(reading);
  if (amount) return amount;
  if (reading.message) return reading.message;
  return statusOf(reading)?.title ?? "";
}

/** Lists the amounts on the page, so that the right one can be chosen without knowing any CSS. */
export function SelectorFields({
  url,
  initialSelector = "",
}: {
  url: string;
  initialSelector?: string;
}) {
  const [selector, setSelector] = useState(initialSelector);
  const [render, setRender] = useState(false);
  const [reading, setReading] = useState<TrialReading>();

  const read = async () => {
    const body = { url, selector: selector.trim() || undefined, render };
    setReading(await api("POST /readings", { body }));
  };

  const candidates = new Map(
    reading?.candidates.flatMap((each) => (each.selector ? [[each.selector, each] as const] : [])),
  );

  return (
    <>
      <Button icon="search" onClick={read}>
        {t("Find the prices on the page")}
      </Button>
      {reading && (
        <Notice tone="neutral">
          {t("Read now: {result}", { result: describeReading(reading) })}
        </Notice>
      )}
      {candidates.size > 0 && (
        <fieldset className="stack" aria-label={t("The right price")}>
          {[...candidates].map(([place, candidate]) => (
            <label key={place} className="toggle checkbox">
              <input
                type="radio"
                name="candidate"
                checked={place === selector}
                onChange={() => setSelector(place)}
              />
              <span className="grow">
                {formatAmount(candidate)}
                <span className="hint">
                  {joinFacts(kinds[candidate.kind ?? ""], describeEvidence(candidate.evidence))}
                </span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      <Field
        name="selector"
        label={t("CSS selector of the price")}
        value={selector}
        onChange={(event) => setSelector(event.target.value)}
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
      />
      <Switch
        name="render"
        label={t("Read with a browser")}
        hint={t("For pages that need JavaScript")}
        checked={render}
        onChange={setRender}
      />
    </>
  );
}
