import type { Product, ProductChoices, Tracking, VariantChoice } from "api-types";
import {
  api,
  Card,
  Form,
  type FormValues,
  formatMoney,
  joinFacts,
  navigate,
  type Option,
  Select,
  t,
  useStore,
} from "kit";
import { justTracked, startTracking } from "../tracking/start";

const describe = ({ name, price, isSoldOut }: VariantChoice) =>
  joinFacts(name, price && formatMoney(price), isSoldOut && t("sold out: tell me when it is back"));

interface Props {
  product: Product;
  tracking?: Tracking;
  choices: ProductChoices;
}

/**
 * Asks which size or colour is meant.
 * Right after tracking, the answer replaces the page as a whole.
 */
export function Variants({ product, tracking, choices: { variants, cheapestVariantUrl } }: Props) {
  const isChosen = product.url.includes("magpie-variant=");
  const isJustTracked = useStore(justTracked) === product.id;
  const isAsking = isJustTracked && !!tracking && !isChosen;
  const cheapest: Option[] = cheapestVariantUrl
    ? [[cheapestVariantUrl, t("The cheapest in stock")]]
    : [];
  const options: Option[] = [
    ...cheapest,
    ...variants.map((variant): Option => [variant.url, describe(variant)]),
  ];
  const isOffered = options.some(([url]) => url === product.url);
  const sameName = variants.find(({ name }) => name === product.variant);
  const shown = isOffered ? product.url : sameName?.url;

  const track = async (values: FormValues) => {
    const isPrivate = tracking?.private ?? (!product.isListed || undefined);
    const chosen = await api("POST /products", {
      body: { url: values.text("url"), private: isPrivate },
    });
    if (!chosen.isTracked) await startTracking(chosen.id, isPrivate);
    justTracked.set(undefined);
    navigate(`/products/${chosen.id}`, { replace: isAsking });
    if (isAsking && chosen.id !== product.id) {
      await api("DELETE /trackings/{productId}", { productId: product.id });
    }
  };

  if (variants.length < 2) return null;

  return (
    <Card>
      <Form inline submit={t("Track this")} onSubmit={track}>
        <Select
          name="url"
          label={isAsking ? t("Which one do you want?") : t("Sizes and colours")}
          options={options}
          defaultValue={shown}
        />
      </Form>
    </Card>
  );
}
