import type { PageCopy } from "modules/prices/supplying/copyPage";
import { isAllowed } from "../sites";
import { call } from "./server";
import { loadState } from "./state";
import { refreshTrackedLinks, trackedProductAt } from "./trackedLinks";
import { stopWaiting } from "./waiting";

const panelSize = { width: 420, height: 680 };

/**
 * Marks the toolbar icon and puts the chart in the page, on an allowed shop.
 * On the Magpie itself it lets it pair.
 */
export async function prepareTab({ id: tabId, url }: chrome.tabs.Tab, isJustLoaded: boolean) {
  const { home, token } = await loadState();
  if (!url || !(await isAllowed(url))) return;
  const inject = (file: string) =>
    chrome.scripting.executeScript({ target: { tabId }, files: [file] });
  if (new URL(url).origin === home) {
    await inject("bridge.js");
    // The user may have tracked something there.
    return refreshTrackedLinks();
  }
  if (!token) return;
  const isTracked = !!(await trackedProductAt(url));
  if (isTracked) await chrome.action.setBadgeBackgroundColor({ tabId, color: "#0b6b75" });
  await chrome.action.setBadgeText({ tabId, text: isTracked ? "✓" : null });
  await inject("chart.js");
  // A tab that has stood open for days shows an old price.
  if (isTracked && isJustLoaded) await inject("visit.js");
}

/**
 * After a change of what is tracked or allowed.
 * A tab that has gone, or shows an error, is passed over.
 */
export async function prepareOpenTabs() {
  const tabs = await chrome.tabs.query({});
  await Promise.allSettled(tabs.map((tab) => prepareTab(tab, false)));
}

export async function sendVisitedPage(page: PageCopy) {
  if (!(await isAllowed(page.url))) return;
  const productId = await trackedProductAt(page.url);
  if (!productId) return;
  const product = await call("POST /pages", { ...page, productId });
  if (product && product.status !== "blocked") await stopWaiting(product.shop);
}

/** Where a browser lets only a click open the toolbar's panel, it gets a small window. */
export async function openPanel(tabId: number) {
  const url = chrome.runtime.getURL(`panel.html?tab=${tabId}`);
  await chrome.action
    .openPopup()
    .catch(() => chrome.windows.create({ url, type: "popup", ...panelSize }));
}
