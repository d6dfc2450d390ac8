import type { BrowserCheck, Product } from "api-types";
import { second, sleep } from "kit/core/durations";
import { copyPage } from "modules/prices/supplying/copyPage";
import { isAllowed, isPublicLink } from "../sites";
import { call } from "./server";
import { loadState } from "./state";
import { isWaiting, stopWaiting, waitForPerson } from "./waiting";

const mostStepsPerRound = 60;
const loadSeconds = 30;
/**
 * Before each look at a page: for its scripts, and then for a shop's test that passes by itself.
 */
const settlingSeconds = [2, 8];
/** The browser ends a background script that is idle for 30 seconds. */
const longestWaitSeconds = 20;

const noTab = -1;
const mayOpen = async (url: string) => isPublicLink(url) && (await isAllowed(url));

export async function checkingTab(): Promise<number> {
  const saved = await chrome.storage.session.get({ checkingTab: noTab });
  return saved.checkingTab;
}

/** The tab's id is in storage, so this also closes one that an interrupted round left open. */
async function closeCheckingTab() {
  const id = await checkingTab();
  if (id !== noTab) await chrome.tabs.remove(id).catch(() => undefined);
  await chrome.storage.session.set({ checkingTab: noTab });
}

async function checkableShops(): Promise<string[]> {
  const shops = new Set<string>();
  const { tracked } = await loadState();
  for (const { shop, url } of tracked?.links ?? []) {
    if (shops.has(shop) || (await isWaiting(shop))) continue;
    if (await mayOpen(url)) shops.add(shop);
  }
  return [...shops];
}

/** Undefined when the page was no product, or led to a site that is not allowed. */
async function sendPage(tabId: number, check: BrowserCheck): Promise<Product | undefined> {
  const { url } = await chrome.tabs.get(tabId);
  if (!url || !(await mayOpen(url))) return undefined;
  const [copied] = await chrome.scripting.executeScript({ target: { tabId }, func: copyPage });
  const page = copied?.result;
  return page && call("POST /pages", { ...page, checkId: check.id });
}

async function waitUntilLoaded(tabId: number) {
  for (let waited = 0; waited < loadSeconds; waited++) {
    const tab = await chrome.tabs.get(tabId);
    if (tab.status === "complete") return;
    await sleep(second);
  }
}

async function runCheck(check: BrowserCheck) {
  // The server's word is not enough to open a page with the user's cookies.
  if (!(await mayOpen(check.url))) return;
  const { id } = await chrome.tabs.create({ url: check.url, active: false });
  await chrome.storage.session.set({ checkingTab: id });
  await chrome.tabs.update(id, { muted: true });
  let product: Product | undefined;
  for (const seconds of settlingSeconds) {
    await waitUntilLoaded(id);
    await sleep(seconds * second);
    product = await sendPage(id, check);
    const mayYetChange =
      !product || (product.status === "blocked" && product.check.cause === "challenge");
    if (!mayYetChange) break;
  }
  if (!product) return;
  if (product.status !== "blocked") return stopWaiting(check.shop);
  if (product.check.cause !== "rate-limited") await waitForPerson(check.shop, check.url);
}

/** Runs the next check, or waits for it if it is due soon. False when the round is over. */
async function takeStep(): Promise<boolean> {
  const { checksBlockedShops } = await loadState();
  if (!checksBlockedShops) return false;
  const shops = await checkableShops();
  if (shops.length === 0) return false;

  const work = await call("POST /pages/checks", { shops });
  if (work?.check) {
    // The user may close the tab, or the page fail to load.
    // Magpie then offers the check again later.
    await runCheck(work.check).catch(console.warn);
    await closeCheckingTab();
    return true;
  }

  if (!work?.retryAfter || work.retryAfter > longestWaitSeconds) return false;
  await sleep(work.retryAfter * second);
  return true;
}

/**
 * Reads the user's due products that the server cannot get, one at a time, in a tab behind the
 * others.
 */
export const checkBlockedShops = () =>
  navigator.locks.request("checks", { ifAvailable: true }, async (lock) => {
    if (!lock) return;
    await closeCheckingTab();
    for (let step = 0; step < mostStepsPerRound; step++) {
      const hasMoreWork = await takeStep();
      if (!hasMoreWork) return;
    }
  });
