import { httpStatus } from "kit/api/httpStatus";
import { t } from "kit/core/translate";
import type { Name, Requests, Status } from "../messages";
import { checkBlockedShops } from "./checks";
import { adoptUsersLanguage } from "./language";
import { chooseHome, isStillPaired, pair, unpair } from "./pairing";
import { send } from "./server";
import { loadState, saveState } from "./state";
import { refreshTrackedLinks, trackedProductAt } from "./trackedLinks";
import { openPanel, prepareOpenTabs, sendVisitedPage } from "./visits";

type Handlers = {
  [Asked in Name]?: (...input: Parameters<Requests[Asked]>) => Promise<ReturnType<Requests[Asked]>>;
};

async function status(): Promise<Status> {
  const { home, token, language, region, checksBlockedShops, waiting } = await loadState();
  const shops = Object.entries(waiting).map(([shop, { url }]) => ({ shop, url }));
  return { home, isPaired: !!token, language, region, checksBlockedShops, waiting: shops };
}

async function pickingHint() {
  await adoptUsersLanguage();
  return t("Click the right price. Esc cancels.");
}

/** The panel and the settings, which no site can load. */
const forOwnPages: Handlers = {
  status,
  chooseHome,
  unpair,
  async call({ method, path, body }) {
    const reply = await send(method, path, body);
    if (method !== "GET" && path.startsWith("/trackings/")) {
      await refreshTrackedLinks().then(prepareOpenTabs);
    }
    return reply;
  },
  async setChecking(checksBlockedShops) {
    await saveState({ checksBlockedShops });
    refreshTrackedLinks().then(checkBlockedShops).catch(console.warn);
  },
};

const pathOfProduct = /^\/(?:products|trackings)\/([\w-]+)(?:\/\w+)?(?:\?|$)/;

const forHome: Handlers = { pair, isPaired: isStillPaired };

function forShop({ id, url = "about:blank" }: chrome.tabs.Tab): Handlers {
  return {
    pickingHint,
    trackedHere: () => trackedProductAt(url),
    openPanel: () => openPanel(id),
    visited: async (page) => (page.url === url ? sendVisitedPage(page) : undefined),
  };
}

/**
 * A shop can move or cover the chart's frame, so it may only read, and only about the product that
 * it stands on.
 */
function forChart(tab: chrome.tabs.Tab): Handlers {
  const shop = forShop(tab);
  return {
    status,
    trackedHere: shop.trackedHere,
    openPanel: shop.openPanel,
    async call({ method, path }) {
      const id = pathOfProduct.exec(path)?.[1];
      const isOwnProduct = !!id && id === (await shop.trackedHere?.());
      if (method !== "GET" || !isOwnProduct) return { status: httpStatus.forbidden, body: "{}" };
      return send(method, path);
    },
  };
}

async function handlersFor({ url = "", frameId, tab }: chrome.runtime.Sender): Promise<Handlers> {
  const { protocol, pathname, origin } = new URL(url);
  if (protocol.endsWith("-extension:")) {
    if (pathname !== "/chart.html") return forOwnPages;
    return tab ? forChart(tab) : {};
  }
  if (!tab || frameId !== 0) return {};
  const { home } = await loadState();
  return origin === home ? forHome : forShop(tab);
}

export async function answer(message: unknown, sender: chrome.runtime.Sender): Promise<unknown> {
  const { name, input } = message as { name: Name; input: unknown };
  const handlers = await handlersFor(sender);
  const handler = handlers[name] as ((input: unknown) => Promise<unknown>) | undefined;
  if (!handler) throw new Error(`This page may not ask for "${name}".`);
  return handler(input);
}
