import { day } from "kit/core/durations";
import { t } from "kit/core/translate";
import { isAllowed, isPublicLink } from "../sites";
import { adoptUsersLanguage } from "./language";
import { loadState, saveState } from "./state";

/** A shop's demand may lapse, so it gets another try after this, without another question. */
const retryMilliseconds = day;

async function saveWaiting(waiting: Awaited<ReturnType<typeof loadState>>["waiting"]) {
  await saveState({ waiting });
  await showWaiting();
}

export async function showWaiting() {
  const { waiting } = await loadState();
  await chrome.action.setBadgeBackgroundColor({ color: "#835300" });
  await chrome.action.setBadgeText({ text: Object.keys(waiting).length > 0 ? "!" : "" });
}

export async function isWaiting(shop: string): Promise<boolean> {
  const { waiting } = await loadState();
  const since = waiting[shop]?.since ?? 0;
  return Date.now() - since < retryMilliseconds;
}

/**
 * Magpie never works a captcha.
 * It tells the user once, and leaves the shop alone until they have been there.
 */
export async function waitForPerson(shop: string, url: string) {
  const { waiting } = await loadState();
  await saveWaiting({ ...waiting, [shop]: { url, since: Date.now() } });
  if (shop in waiting) return;
  await adoptUsersLanguage();
  const message = t(
    "{shop} wants to see a person. Open its page and pass the test, and Magpie carries on.",
    { shop },
  );
  await chrome.notifications.create(shop, {
    type: "basic",
    iconUrl: "icon.png",
    title: "Magpie",
    message,
  });
}

export async function stopWaiting(shop: string) {
  const { waiting } = await loadState();
  const { [shop]: ended, ...others } = waiting;
  if (ended) await saveWaiting(others);
}

export async function openWaitingShop(shop: string) {
  const { waiting } = await loadState();
  const url = waiting[shop]?.url;
  if (url && isPublicLink(url) && (await isAllowed(url))) await chrome.tabs.create({ url });
}
