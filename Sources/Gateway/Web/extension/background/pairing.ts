import { type Pairing, pairingPath } from "modules/prices/supplying/pairing";
import { isAllowed } from "../sites";
import { call } from "./server";
import { loadState, saveState, unpaired } from "./state";
import { refreshTrackedLinks } from "./trackedLinks";

/** A Magpie that cannot be reached keeps the token until it is revoked there. */
export async function unpair() {
  await call("DELETE /me/token").catch(() => undefined);
  await saveState(unpaired);
}

export async function pair({ token, language, region = null }: Pairing): Promise<boolean> {
  await unpair();
  await saveState({ token, language, region });
  return isStillPaired();
}

export async function isStillPaired(): Promise<boolean> {
  await refreshTrackedLinks();
  const { token } = await loadState();
  return !!token;
}

export async function chooseHome(home: string) {
  await unpair();
  await saveState({ home });
  await chrome.storage.session.set({ isChoosing: true });
  await continuePairing();
}

/** Also called when access is granted, since the browser's question closes the panel that asked. */
export const continuePairing = () =>
  navigator.locks.request("pairing", async () => {
    const { home } = await loadState();
    const { isChoosing } = await chrome.storage.session.get({ isChoosing: false });
    if (!isChoosing || !home || !(await isAllowed(home))) return;
    await chrome.storage.session.set({ isChoosing: false });
    const url = home + pairingPath;
    const tabs = await chrome.tabs.query({});
    const open = tabs.find((tab) => tab.url === url);
    if (!open) {
      await chrome.tabs.create({ url });
      return;
    }
    await chrome.tabs.update(open.id, { active: true });
    await chrome.scripting.executeScript({ target: { tabId: open.id }, files: ["bridge.js"] });
  });
