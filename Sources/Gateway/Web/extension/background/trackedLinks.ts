import type { TrackedLinks } from "api-types";
import { call } from "./server";
import { loadState, saveState } from "./state";

type Link = TrackedLinks["links"][number];

export async function refreshTrackedLinks() {
  const tracked = await call("GET /pages/tracked");
  if (tracked) await saveState({ tracked });
}

function plainPath({ pathname }: URL): string {
  const path = pathname
    .replace(/;jsessionid=.*|\/$/, "")
    .replace(/\/collections\/[^/]+(?=\/products\/)/, "");
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

function isPageOf(
  link: Link,
  page: URL,
  { ignoredParameters, ignoredPrefixes }: TrackedLinks,
): boolean {
  if (![link.shop, `www.${link.shop}`, `m.${link.shop}`].includes(page.hostname)) return false;
  const own = new URL(link.url);

  const counts = (name: string) => {
    if (link.item) return link.parameters.includes(name);
    // It names the article at some shops, and the referrer at most.
    if (name === "ref") return own.searchParams.has(name);
    const lower = name.toLowerCase();
    return (
      !ignoredParameters.includes(lower) &&
      !ignoredPrefixes.some((prefix) => lower.startsWith(prefix))
    );
  };

  const choices = (url: URL) =>
    JSON.stringify([...url.searchParams].filter(([name]) => counts(name)).sort());
  if (choices(own) !== choices(page)) return false;
  if (link.item) return page.pathname.split(/[^A-Za-z0-9]/).includes(link.item);
  return plainPath(own) === plainPath(page) && (!own.hash || own.hash === page.hash);
}

/**
 * Decided here, so that Magpie learns of no other page.
 * Magpie checks the link again before it stores a price.
 */
export async function trackedProductAt(address: string): Promise<string | null> {
  const { tracked } = await loadState();
  const page = new URL(address);
  return tracked?.links.find((link) => isPageOf(link, page, tracked))?.productId ?? null;
}
