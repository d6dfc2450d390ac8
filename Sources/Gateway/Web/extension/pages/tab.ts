import { copyPage, type PageCopy } from "modules/prices/supplying/copyPage";
import { pickMark } from "../pickMark";

/** The page that the panel was opened on. */
export interface ShownTab {
  id: number;
  /** Left out on a page that no extension may read. */
  page?: PageCopy;
  isPicked?: boolean;
  isMagpie?: boolean;
}

/** Runs in the page. The mark is taken away, so that it holds for one opening of the panel. */
function inspect(mark: string) {
  const picked = document.querySelector(`[${mark}]`);
  picked?.removeAttribute(mark);
  return {
    isPicked: !!picked,
    isMagpie: !!document.querySelector("meta[name=application-name][content=Magpie]"),
  };
}

/** A panel in a window of its own is told the tab in its address. */
async function shownTabId(): Promise<number> {
  const named = Number(new URLSearchParams(location.search).get("tab"));
  if (named) return named;
  const [active] = await chrome.tabs.query({ active: true, currentWindow: true });
  return active?.id ?? -1;
}

export async function readTab(): Promise<ShownTab> {
  const id = await shownTabId();
  const target = { tabId: id };
  try {
    const [copied] = await chrome.scripting.executeScript({ target, func: copyPage });
    const [inspected] = await chrome.scripting.executeScript({
      target,
      func: inspect,
      args: [pickMark],
    });
    return {
      id,
      page: /^https?:/.test(copied?.result?.url ?? "") ? copied?.result : undefined,
      ...inspected?.result,
    };
  } catch {
    return { id };
  }
}

export async function startPicking(tabId: number) {
  await chrome.scripting.executeScript({ target: { tabId }, files: ["picker.js"] });
  window.close();
}
