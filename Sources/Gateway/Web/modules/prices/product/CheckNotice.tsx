import type { Product, SuppliedReading } from "api-types";
import {
  api,
  Button,
  CurrencySelect,
  Form,
  formatAgo,
  formatNumber,
  Notice,
  t,
  useUser,
} from "kit";
import { causeOf, isFailing, nextTry } from "../parts/status";
import { pairingPath } from "../supplying/pairing";
import { TypePrice } from "../supplying/TypePrice";
import { UnsurePrice } from "./UnsurePrice";

const remedies = {
  blocked: [
    t("Let your own browser read it, with the extension or, on a phone, the bookmarklet."),
    t("Wait: blocks usually lift, and Magpie slows down by itself."),
    t("Ask the administrator, who may have other ways to the shop."),
  ],
  other: [
    t("Open the shop’s page. If it has moved, add the new link."),
    t("Under “This price is wrong”, show where the price is."),
  ],
};

/** After these, Magpie looks again by itself, and there is nothing to mend yet. */
const temporaryCauses = ["unconfirmed", "page-missing", "parked"];

function CurrencyQuestion({ id, amount }: { id: string; amount: string }) {
  const user = useUser();
  const figure = formatNumber(Number(amount), 3);
  return (
    <>
      <Notice>{t("The page shows {figure}, and no currency.", { figure })}</Notice>
      {user && (
        <Form
          inline
          submit={t("Set")}
          onSubmit={(values) =>
            api("PUT /products/{id}/currency", { id, body: { currency: values.text("currency") } })
          }
        >
          <CurrencySelect
            name="currency"
            hideLabel
            label={t("Currency")}
            defaultValue={user.homeCurrency}
          />
        </Form>
      )}
    </>
  );
}

/**
 * For a shop that renamed or moved the product.
 * Reading the page anew makes it the product's from now on.
 */
function SameProduct({ product: { id, selector } }: { product: Product }) {
  const confirmSameProduct = () =>
    api("POST /products/{id}/corrections", { id, body: { wrongPrices: [], selector } });
  return useUser() ? (
    <Button onClick={confirmSameProduct}>{t("It is still the same product")}</Button>
  ) : null;
}

function SuppliedNote({ product, supplied }: { product: Product; supplied: SuppliedReading }) {
  const when = formatAgo(supplied.at);
  const isTyped = supplied.origin === "typed";
  return (
    <>
      <Notice tone="neutral" icon={isTyped ? "pencil" : "window"}>
        {isTyped
          ? t("You typed this price {when}.", { when })
          : t("This came from your browser {when}.", { when })}
      </Notice>
      {isTyped && <TypePrice product={product} />}
    </>
  );
}

/** Why there is no price, when Magpie tries again, and what helps. */
export function CheckNotice({ product }: { product: Product }) {
  if (product.amountWithoutCurrency) {
    return <CurrencyQuestion id={product.id} amount={product.amountWithoutCurrency} />;
  }
  if (product.status === "pending") {
    return (
      <Notice icon="hourglass-split">
        {causeOf(product)} {nextTry(product)}
      </Notice>
    );
  }

  if (!isFailing(product)) {
    return (
      <>
        {product.isUnsure && product.price && (
          <UnsurePrice product={product} price={product.price} />
        )}
        {product.supplied && <SuppliedNote product={product} supplied={product.supplied} />}
      </>
    );
  }

  const { cause } = product.check;
  const isTemporary = temporaryCauses.includes(cause ?? "");
  const isBlocked = product.status === "blocked";

  return (
    <>
      <Notice tone="warn">
        <strong>{causeOf(product)}</strong> {nextTry(product)}
        {!isTemporary && (
          <ul className="prices-remedies">
            {remedies[isBlocked ? "blocked" : "other"].map((remedy) => (
              <li key={remedy}>{remedy}</li>
            ))}
          </ul>
        )}
      </Notice>
      {cause === "other-product" && <SameProduct product={product} />}
      {!isTemporary && (
        <div className="cluster">
          {isBlocked && (
            <Button icon="puzzle" to={pairingPath}>
              {t("Get the extension")}
            </Button>
          )}
          <TypePrice product={product} />
        </div>
      )}
    </>
  );
}
