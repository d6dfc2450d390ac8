import type { Product, Purchase } from "api-types";
import { AmountField, addDays, api, Button, Field, Form, type FormValues, Sheet, t, today, useUser } from "kit";

export function PurchaseEditor({
  product,
  purchase,
  onClose,
}: {
  product: Product;
  purchase?: Purchase;
  onClose(): void;
}) {
  const homeCurrency = useUser()?.homeCurrency ?? "EUR";
  const { amount, currency } = purchase?.paid ?? product.lastPrice ?? { amount: "", currency: homeCurrency };
  const save = (values: FormValues) => {
    const body = {
      paid: { amount: values.amount("paid"), currency },
      boughtOn: values.text("boughtOn"),
      returnUntil: values.text("returnUntil"),
    };
    return purchase
      ? api("PATCH /purchases/{id}", { id: purchase.id, body })
      : api("POST /purchases", { body: { ...body, productId: product.id } });
  };
  const forget = purchase && (
    <Button kind="danger" onClick={() => api("DELETE /purchases/{id}", { id: purchase.id }).then(onClose)}>
      {t("Forget", "Dimentica")}
    </Button>
  );
  return (
    <Sheet title={t("Bought it", "L’ho comprato")} onClose={onClose}>
      <p className="muted">
        {t(
          "Magpie tells you if it gets cheaper while you can still return it.",
          "Magpie ti avvisa se costa meno finché puoi ancora restituirlo.",
        )}
      </p>
      <Form submit={t("Save", "Salva")} onSubmit={save} onDone={onClose} actions={forget}>
        <AmountField name="paid" label={`${t("Paid", "Pagato")} (${currency})`} defaultValue={amount} required />
        <div className="pair">
          <Field
            name="boughtOn"
            type="date"
            label={t("Bought on", "Comprato il")}
            defaultValue={purchase?.boughtOn ?? today()}
            required
          />
          <Field
            name="returnUntil"
            type="date"
            label={t("Return by", "Reso entro il")}
            defaultValue={purchase?.returnUntil ?? addDays(today(), 30)}
            required
          />
        </div>
      </Form>
    </Sheet>
  );
}
