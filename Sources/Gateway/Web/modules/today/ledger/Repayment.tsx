import type { LedgerBalance } from "api-types";
import {
  api,
  Button,
  Field,
  Form,
  type FormValues,
  isNegative,
  MoneyFields,
  randomKey,
  readMoney,
  Sheet,
  t,
  today,
  unsigned,
} from "kit";
import { useState } from "react";
import { nameOf } from "./wording";

export function Repayment({
  balance: { person, personId, amount, paymentLink },
  onClose,
}: {
  balance: LedgerBalance;
  onClose(): void;
}) {
  const [idempotencyKey] = useState(randomKey);
  const direction = isNegative(amount) ? "paid" : "received";

  const save = (values: FormValues) =>
    api("POST /ledger/repayments", {
      idempotencyKey,
      body: {
        personId,
        direction,
        amount: readMoney(values, "amount"),
        date: values.text("date"),
        note: values.optional("note"),
      },
    });

  const name = nameOf(person);

  return (
    <Sheet
      title={
        isNegative(amount) ? t("You repay {name}", { name }) : t("{name} repays you", { name })
      }
      onClose={onClose}
    >
      {isNegative(amount) && paymentLink && (
        <Button icon="box-arrow-up-right" to={paymentLink}>
          {t("Pay at {site}", { site: paymentLink.split("/")[2] ?? paymentLink })}
        </Button>
      )}
      <Form submit={t("Record the repayment")} onSubmit={save} onDone={onClose}>
        <MoneyFields name="amount" label={t("Amount")} value={unsigned(amount)} />
        <div className="pair">
          <Field
            name="date"
            type="date"
            label={t("Date")}
            defaultValue={today()}
            max={today()}
            required
          />
          <Field name="note" label={t("Note")} />
        </div>
      </Form>
    </Sheet>
  );
}
