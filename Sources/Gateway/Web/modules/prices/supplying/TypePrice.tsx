import type { Product } from "api-types";
import {
  AmountField,
  api,
  Button,
  CurrencySelect,
  Form,
  type FormValues,
  Sheet,
  t,
  useUser,
} from "kit";
import { useState } from "react";

/** The last resort for a shop that neither the server nor a browser can read. */
export function TypePrice({ product }: { product: Product }) {
  const user = useUser();
  const [isOpen, setOpen] = useState(false);
  if (!user) return null;
  const title = t("Type today’s price");
  const close = () => setOpen(false);

  const save = (values: FormValues) => {
    const price = { amount: values.amount("price"), currency: values.text("currency") };
    return api("POST /products/{id}/prices", { id: product.id, body: { price } });
  };

  return (
    <>
      <Button icon="pencil" onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && (
        <Sheet title={title} onClose={close}>
          <Form submit={t("Save")} onSubmit={save} onDone={close}>
            <div className="pair">
              <AmountField name="price" label={t("Price")} required autoFocus />
              <CurrencySelect
                name="currency"
                label={t("Currency")}
                defaultValue={product.lastPrice?.currency ?? user.homeCurrency}
              />
            </div>
            <p className="small muted">{t("It counts for your history and alerts alone.")}</p>
          </Form>
        </Sheet>
      )}
    </>
  );
}
