import type { Friend } from "api-types";
import {
  api,
  Field,
  Form,
  type FormValues,
  Loaded,
  largestPage,
  MoneyFields,
  type Option,
  randomKey,
  readMoney,
  readShares,
  Select,
  ShareFields,
  Sheet,
  t,
  today,
  useQuery,
  useUser,
} from "kit";
import { useState } from "react";
import { AddGuest } from "./Guests";

function CostForm({ others, onDone }: { others: Friend[]; onDone(): void }) {
  const [idempotencyKey] = useState(randomKey);
  const me = { id: useUser()?.id ?? "", name: t("You") };
  const people = [me, ...others];

  const save = (values: FormValues) =>
    api("POST /ledger/costs", {
      idempotencyKey,
      body: {
        text: values.text("text"),
        amount: readMoney(values, "amount"),
        date: values.text("date"),
        payerId: values.text("payerId"),
        shares: readShares(values),
      },
    });

  return (
    <Form submit={t("Split it")} onSubmit={save} onDone={onDone}>
      <Field name="text" label={t("What for")} maxLength={200} required autoFocus />
      <MoneyFields name="amount" label={t("Amount")} />
      <div className="pair">
        <Select
          name="payerId"
          label={t("Paid by")}
          options={people.map(({ id, name }): Option => [id, name])}
        />
        <Field
          name="date"
          type="date"
          label={t("Date")}
          defaultValue={today()}
          max={today()}
          required
        />
      </div>
      <ShareFields people={people} ticked={[me.id]} />
    </Form>
  );
}

export function CostSheet({ onClose }: { onClose(): void }) {
  const people = useQuery("GET /ledger/people", { query: { limit: largestPage } });
  return (
    <Sheet title={t("Split a cost")} onClose={onClose}>
      <Loaded query={people}>{({ items }) => <CostForm others={items} onDone={onClose} />}</Loaded>
      <AddGuest />
    </Sheet>
  );
}
