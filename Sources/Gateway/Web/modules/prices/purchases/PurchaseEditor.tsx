import type { Product, Purchase } from "api-types";
import {
  AmountField,
  addDays,
  api,
  Button,
  Field,
  Form,
  type FormValues,
  Sheet,
  t,
  today,
  useUser,
} from "kit";

const usualReturnDays = 30;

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
  const knownPrice = purchase?.paid ?? product.lastPrice;
  const amount = knownPrice?.amount ?? "";
  const currency = knownPrice?.currency ?? homeCurrency;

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
    <Button
      kind="danger"
      onClick={() => api("DELETE /purchases/{id}", { id: purchase.id }).then(onClose)}
    >
      {t("Forget")}
    </Button>
  );

  return (
    <Sheet title={t("Bought it")} onClose={onClose}>
      <p className="muted">
        {t("Magpie tells you if it gets cheaper while you can still return it.")}
      </p>
      <Form submit={t("Save")} onSubmit={save} onDone={onClose} actions={forget}>
        <AmountField
          name="paid"
          label={`${t("Paid")} (${currency})`}
          defaultValue={amount}
          required
        />
        <div className="pair">
          <Field
            name="boughtOn"
            type="date"
            label={t("Bought on")}
            defaultValue={purchase?.boughtOn ?? today()}
            required
          />
          <Field
            name="returnUntil"
            type="date"
            label={t("Return by")}
            defaultValue={purchase?.returnUntil ?? addDays(today(), usualReturnDays)}
            required
          />
        </div>
      </Form>
    </Sheet>
  );
}
