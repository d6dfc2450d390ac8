import type { Product } from "api-types";
import { formatAgo, type Tone, t } from "kit";

export interface StatusLabel {
  title: string;
  tone: Tone;
}

const statuses: Partial<Record<Product["status"], StatusLabel>> = {
  pending: { title: t("Waiting"), tone: "neutral" },
  blocked: { title: t("Blocked"), tone: "warn" },
  error: { title: t("Not read"), tone: "warn" },
  out_of_stock: { title: t("Out of stock"), tone: "neutral" },
  no_offer: { title: t("No offer"), tone: "neutral" },
  not_found: { title: t("Page gone"), tone: "bad" },
  not_product: { title: t("No product"), tone: "bad" },
};

const causes: Record<string, string> = {
  captcha: t("The shop asked for a captcha."),
  challenge: t("The shop wants a real browser."),
  refused: t("The shop refused the request."),
  "rate-limited": t("The shop asked for fewer requests."),
  timeout: t("The shop took too long to answer."),
  network: t("The shop could not be reached."),
  "http-status": t("The shop answered with an error."),
  "empty-page": t("The page came back empty."),
  "address-refused": t("The address is on a private network."),
  "render-failed": t("The page needs a browser, and the server has none that works."),
  "selector-unmatched": t("The price is no longer where it was."),
  "other-product": t("The page no longer looks like this product."),
  "page-missing": t("The page showed no product this time."),
  "still-retracted": t("The page still reads as the retracted price."),
  parked: t("Checking this product keeps failing inside Magpie."),
  unconfirmed: t("A very different price was not confirmed by a second look."),
};

const unsure: StatusLabel = { title: t("Unsure"), tone: "warn" };

/** Nothing for a product that is in stock at a price that counts. */
export const statusOf = (product: Pick<Product, "status"> & { isUnsure?: boolean }) =>
  statuses[product.status] ?? (product.isUnsure ? unsure : undefined);

export const isFailing = ({ status }: Product) =>
  ["blocked", "error", "not_found", "not_product"].includes(status);

export function causeOf({ status, check }: Product): string {
  if (status === "pending") return t("The page has not been read yet.");
  if (status === "not_found") return t("The shop no longer has this page.");
  return causes[check.cause ?? ""] ?? check.message ?? t("The page gave no price.");
}

export function nextTry({ check }: Product): string {
  const when = Date.parse(check.nextAt) > Date.now() ? formatAgo(check.nextAt) : t("shortly");
  return t("Next try: {when}.", { when });
}
