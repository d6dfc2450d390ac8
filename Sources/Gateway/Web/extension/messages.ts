import type { PageCopy } from "modules/prices/supplying/copyPage";
import type { Pairing } from "modules/prices/supplying/pairing";

/** What the extension's pages may know of its state. The token is not part of it. */
export interface Status {
  /** The origin of the user's Magpie. */
  home: string | null;
  isPaired: boolean;
  language: string | null;
  region: string | null;
  checksBlockedShops: boolean;
  /** The shops that want a person, each with the page to open. */
  waiting: { shop: string; url: string }[];
}

export interface Reply {
  status: number;
  body: string;
}

/** All that the background script can be asked. It decides by the sender what is allowed. */
export interface Requests {
  status(): Status;
  call(request: { method: string; path: string; body?: string }): Reply;
  chooseHome(origin: string): void;
  unpair(): void;
  setChecking(isOn: boolean): void;
  /** From the Magpie's own page. */
  isPaired(): boolean;
  pair(given: Pairing): boolean;
  /** From a shop's page, or the chart in it. */
  pickingHint(): string;
  trackedHere(): string | null;
  visited(page: PageCopy): void;
  openPanel(): void;
}

export type Name = keyof Requests;
export type Answer<Asked extends Name> = { value: ReturnType<Requests[Asked]> } | { error: string };

export async function ask<Asked extends Name>(
  name: Asked,
  ...[input]: Parameters<Requests[Asked]>
) {
  const answer = (await chrome.runtime.sendMessage({ name, input })) as Answer<Asked>;
  if ("error" in answer) throw new Error(answer.error);
  return answer.value;
}
