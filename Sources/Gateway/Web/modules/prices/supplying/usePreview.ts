import type { PagePreview, Product } from "api-types";
import { api, type Query } from "kit";
import { useCallback, useEffect, useState } from "react";
import { causeOf, isFailing } from "../parts/status";
import type { PageCopy } from "./copyPage";

/** What Magpie reads on a page. It is never cached, because the page is no address. */
export function usePreview(page: PageCopy, selector?: string): Query<PagePreview> {
  const [answer, setAnswer] = useState<{ data?: PagePreview; error?: Error }>({});
  const reload = useCallback(
    () =>
      api("POST /pages/preview", { body: { url: page.url, html: page.html, selector } }).then(
        (data) => setAnswer({ data }),
        (error: Error) => setAnswer({ error }),
      ),
    [page, selector],
  );
  useEffect(() => void reload(), [reload]);
  return { ...answer, reload };
}

/** For a page that a Shortcut has sent already. */
export function previewOf(product: Product): PagePreview {
  const { url, shop, status, title, price, amountWithoutCurrency, isUnsure } = product;
  const amount = price?.amount ?? amountWithoutCurrency;
  const reading = { status, title, amount, currency: price?.currency, candidates: [] };
  return { url, shop, reading, isUnsure, product, cheaper: [] };
}

/** Stores the page. A page that Magpie does not take for the product is an error. */
export async function storePage(
  body: PageCopy & { selector?: string | null; atShop?: boolean },
): Promise<Product> {
  const product = await api("POST /pages", { body });
  if (isFailing(product)) throw new Error(causeOf(product));
  return product;
}
