import type { Product } from "api-types";
import { formatAgo, formatMoney, t } from "kit";
import { statusOf } from "./status";

function describeReading(
  price: string,
  { origin, sharedBy: name, at }: NonNullable<Product["shared"]>,
): string {
  const facts = { price, name, when: formatAgo(at) };
  if (origin === "imported") return t("{price}, imported by {name} {when}.", facts);
  if (origin === "typed") return t("{price}, typed by {name} {when}.", facts);
  return t("{price}, seen in {name}’s browser {when}.", facts);
}

/** A housemate's newer reading, unless it only repeats the user's own. */
export function describeShared(product: Product): string | undefined {
  const { shared } = product;
  if (!shared) return;
  const price = shared.price ? formatMoney(shared.price) : t("Out of stock");
  const ownPrice = product.price && formatMoney(product.price);
  const repeatsOwnPrice = !statusOf(product) && ownPrice === price;
  if (repeatsOwnPrice) return;
  const destination = shared.destination ? ` (→ ${shared.destination})` : "";
  return describeReading(price + destination, shared);
}

/** Says whose prices count beside the user's own. */
export function describeSharers(names: string[] = []): string {
  const list = names.join(", ");
  return list && t("With prices shared by {list}.", { list });
}
