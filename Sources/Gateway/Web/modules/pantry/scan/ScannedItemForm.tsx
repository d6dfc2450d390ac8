import type { BarcodeLookup } from "api-types";
import {
  api,
  Button,
  Card,
  Checkbox,
  Chips,
  Form,
  type FormValues,
  randomKey,
  TextWithLink,
  t,
  tAs,
  toast,
} from "kit";
import { useEffect, useRef, useState } from "react";
import { ItemFields, itemValues } from "../stock/ItemFields";

interface Props {
  /** As scanned, with its lot and date. */
  text: string;
  lookup: BarcodeLookup;
  onDone(): void;
}

/** A scanned product, filled in so that one tap puts it away. */
export function ScannedItemForm({ text, lookup, onDone }: Props) {
  const { product, matches, weightKg } = lookup;
  const [entry, setEntry] = useState(
    product ? undefined : (matches.find((one) => one.isMyChoice) ?? matches[0]),
  );
  const [idempotencyKey] = useState(randomKey);
  const card = useRef<HTMLDivElement>(null);
  const name = entry?.name ?? product?.name;

  useEffect(() => {
    card.current?.querySelector<HTMLElement>(name ? "[type=submit]" : "[name=name]")?.focus();
  }, [name]);

  const putAway = async (values: FormValues) => {
    const body = { ...itemValues(values), barcode: text, shareName: values.flag("shareName") };
    const { id } = await api("POST /pantry/items", { body, idempotencyKey });
    toast(t("Put away: {name}", { name: body.name }), {
      undo: () => api("DELETE /pantry/items/{id}", { id }),
    });
  };

  const draft = {
    name,
    description: entry?.description,
    quantity: weightKg ?? 1,
    unit: weightKg ? "kg" : product?.unit,
    expiresOn: lookup.expiresOn ?? product?.proposedExpiresOn,
    pantryId: product?.pantryId,
    categoryId: product?.categoryId,
  };

  return (
    <div ref={card}>
      <Card>
        {matches.some((one) => one.name !== name) && (
          <Chips
            label={t("What others call it")}
            options={matches.map(({ id, name, timesChosen }) => [
              id,
              timesChosen ? `${name} · ${timesChosen}` : name,
            ])}
            value={entry ? [entry.id] : []}
            onChange={(ids) => setEntry(matches.find(({ id }) => id === ids[ids.length - 1]))}
          />
        )}
        <Form
          key={entry?.id}
          submit={tAs("verb", "Put away")}
          onSubmit={putAway}
          onDone={onDone}
          actions={<Button onClick={onDone}>{t("Skip")}</Button>}
        >
          <ItemFields draft={draft} />
          {!product && (
            <Checkbox name="shareName" defaultChecked label={t("Offer this name to others")} />
          )}
        </Form>
        {entry?.sourceUrl && (
          <p className="small muted">
            <TextWithLink
              text={t("Name from <a>{source}</a>", { source: "Open Food Facts" })}
              to={entry.sourceUrl}
            />{" "}
            (ODbL)
          </p>
        )}
      </Card>
    </div>
  );
}
