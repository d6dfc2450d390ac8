// Runs when a tracked product's page has loaded on an allowed shop, and sends it.
import { copyPage } from "modules/prices/supplying/copyPage";
import { ask } from "../messages";
import { pageState } from "./pageState";

const settlingMilliseconds = 2000;

/** False when the user chose something meanwhile, such as a size with another price. */
function settleUntouched(): Promise<boolean> {
  return new Promise((done) => {
    for (const type of ["click", "change"]) {
      addEventListener(type, () => done(false), { capture: true, once: true });
    }
    setTimeout(() => done(true), settlingMilliseconds);
  });
}

async function visit() {
  const url = location.href;
  if (pageState().sentURL === url) return;
  pageState().sentURL = url;
  // Going back, or restoring a tab, may show a page from the browser's cache with last week's
  // price.
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (load?.type === "back_forward") return;
  if ((await settleUntouched()) && location.href === url) await ask("visited", copyPage());
}

visit().catch(console.warn);
