import type { CorrectionScope, Product } from "api-types";
import {
  api,
  Checkbox,
  Field,
  Form,
  type FormValues,
  formatDateTime,
  formatMoney,
  Loaded,
  type Option,
  Select,
  Sheet,
  t,
  toast,
  useQuery,
  useUser,
} from "kit";
import { readSelectorFields, SelectorFields } from "./SelectorFields";

const scopes: Option<CorrectionScope>[] = [
  ["product", t("Everyone")],
  ["shop", t("Everyone, and the selector for the whole shop")],
  ["own", t("Only me")],
];

export function WrongPrice({ product, onClose }: { product: Product; onClose(): void }) {
  const { id } = product;
  const isAdmin = useUser()?.isAdmin;
  const prices = useQuery("GET /products/{id}/prices", { id, query: { limit: 5 } });

  const report = async (values: FormValues) => {
    const { selector = null, render } = readSelectorFields(values);
    const atShop = values.flag("atShop");
    const keepsSelector = selector === product.selector && !atShop;
    const body = {
      wrongPrices: values.all("wrongPrices"),
      selector: keepsSelector ? undefined : selector,
      render,
      atShop: atShop || undefined,
      note: values.optional("note"),
      scope: values.optional("scope") as CorrectionScope | undefined,
    };
    const { status } = await api("POST /products/{id}/corrections", { id, body });
    toast(
      status === "applied"
        ? t("Corrected")
        : t("Corrected for you. The administrator decides for the others."),
    );
  };

  return (
    <Sheet title={t("This price is wrong")} onClose={onClose}>
      <Form submit={t("Apply now")} onSubmit={report} onDone={onClose}>
        <Loaded query={prices}>
          {({ items }) => (
            <fieldset className="stack" aria-label={t("Wrong prices")}>
              {items.length > 0 && (
                <p className="muted">
                  {t("Tick only prices that the shop never asked. They leave your history.")}
                </p>
              )}
              {items.map((entry) => (
                <Checkbox
                  key={entry.id}
                  name="wrongPrices"
                  value={entry.id}
                  label={formatMoney(entry.price)}
                  hint={formatDateTime(entry.observedAt)}
                />
              ))}
            </fieldset>
          )}
        </Loaded>
        <details open={!product.price}>
          <summary>{t("Show where the price is")}</summary>
          <div className="stack">
            <SelectorFields url={product.url} initialSelector={product.selector ?? ""} />
            <Checkbox
              name="atShop"
              label={t("Read all my products at {shop} this way", { shop: product.shop })}
            />
          </div>
        </details>
        {isAdmin && <Select name="scope" label={t("Correct it for")} options={scopes} />}
        <Field name="note" label={t("Note (optional)")} autoComplete="off" />
      </Form>
    </Sheet>
  );
}
