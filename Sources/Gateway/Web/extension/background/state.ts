import type { TrackedLinks } from "api-types";

interface State {
  home: string | null;
  token: string | null;
  language: string | null;
  region: string | null;
  checksBlockedShops: boolean;
  tracked: TrackedLinks | null;
  /** By shop: the page that wanted a person, and when. */
  waiting: Record<string, { url: string; since: number }>;
}

/** What a pairing brings, and takes with it when it ends. */
export const unpaired = { token: null, tracked: null, waiting: {} };

const initial: State = {
  home: null,
  language: null,
  region: null,
  checksBlockedShops: false,
  ...unpaired,
};

/** In storage, because the browser ends the background script whenever it is idle. */
export const loadState = () => chrome.storage.local.get(initial);
export const saveState = (change: Partial<State>) => chrome.storage.local.set(change);
