import type { Product } from "api-types";
import {
  api,
  Checkbox,
  Field,
  Form,
  type FormValues,
  formatDateTime,
  formatMoney,
  Loaded,
  Sheet,
  t,
  toast,
  useQuery,
} from "kit";
import { ReadingFields, readReading } from "./ReadingFields";

export function WrongPrice({ product, onClose }: { product: Product; onClose(): void }) {
  const { id } = product;
  const prices = useQuery("GET /products/{id}/prices", { id, query: { limit: 5 } });
  const report = async (values: FormValues) => {
    const { selector = null, render } = readReading(values);
    const body = {
      wrongPrices: values.all("wrongPrices"),
      selector: selector === product.selector ? undefined : selector,
      render,
      note: values.optional("note"),
    };
    const { status } = await api("POST /products/{id}/corrections", { id, body });
    toast(
      status === "applied" ? t("Corrected", "Corretto") : t("Sent to the administrator", "Inviato all’amministratore"),
    );
  };
  return (
    <Sheet title={t("This price is wrong", "Questo prezzo è sbagliato")} onClose={onClose}>
      <Form submit={t("Report", "Segnala")} onSubmit={report} onDone={onClose}>
        <Loaded query={prices}>
          {({ items }) => (
            <fieldset className="stack" aria-label={t("Wrong prices", "Prezzi sbagliati")}>
              {items.map((entry, index) => (
                <Checkbox
                  key={entry.id}
                  name="wrongPrices"
                  value={entry.id}
                  defaultChecked={index === 0 && !!product.price}
                  label={formatMoney(entry.price)}
                  hint={formatDateTime(entry.observedAt)}
                />
              ))}
            </fieldset>
          )}
        </Loaded>
        <details open={!product.price}>
          <summary>{t("Show where the price is", "Indica dov’è il prezzo")}</summary>
          <div className="stack">
            <ReadingFields url={product.url} initialSelector={product.selector ?? ""} />
          </div>
        </details>
        <Field name="note" label={t("Note (optional)", "Nota (facoltativa)")} autoComplete="off" />
      </Form>
    </Sheet>
  );
}
