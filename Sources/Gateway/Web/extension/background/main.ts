import { checkBlockedShops, checkingTab } from "./checks";
import { continuePairing } from "./pairing";
import { answer } from "./requests";
import { refreshTrackedLinks } from "./trackedLinks";
import { prepareOpenTabs, prepareTab } from "./visits";
import { openWaitingShop, showWaiting } from "./waiting";

const roundMinutes = 10;

/** Magpie may be out of reach, as from a laptop away from home. The next round tries again. */
function runRound() {
  refreshTrackedLinks().then(checkBlockedShops).catch(console.warn).finally(showWaiting);
}

function start() {
  void chrome.alarms.create("round", { periodInMinutes: roundMinutes });
  runRound();
}

chrome.runtime.onInstalled.addListener(start);
chrome.runtime.onStartup.addListener(start);
chrome.alarms.onAlarm.addListener(runRound);
chrome.notifications.onClicked.addListener(openWaitingShop);
chrome.permissions.onAdded.addListener(() => continuePairing().then(prepareOpenTabs));

chrome.tabs.onUpdated.addListener(async (id, change, tab) => {
  // A shop that draws its own pages changes only the address.
  const isNewPage = tab.status === "complete" && (change.status || change.url);
  if (isNewPage && id !== (await checkingTab())) await prepareTab(tab, true).catch(console.warn);
});

chrome.runtime.onMessage.addListener((message, sender, reply) => {
  answer(message, sender).then(
    (value) => reply({ value }),
    (error: Error) => reply({ error: error.message }),
  );
  return true;
});
