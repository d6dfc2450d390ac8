// Lets the user click the price, marks it, and opens the panel again.
import { ask } from "../messages";
import { pickMark } from "../pickMark";
import { overlay, styled } from "./overlay";
import { pageState } from "./pageState";

// In characters.
const longestPrice = 24;
const longestPick = 200;

const numbersIn = (element: Element) =>
  (element.textContent ?? "").replace(/\s/g, "").match(/\d[\d.,']*/g) ?? [];

function hasCents(element: Element): boolean {
  const text = element.textContent?.trim() ?? "";
  const isOnlyCents = /^[.,]/.test(text);
  return /[.,]\d{2}(\D|$)/.test(text) && !isOnlyCents;
}

/** The parts of one price share a line, though the cents may be raised. */
function isTallerThanALine(parent: Element, part: Element): boolean {
  const mostTimesTaller = 2.2;
  const paddingPixels = 16;
  const tallest = mostTimesTaller * part.getBoundingClientRect().height + paddingPixels;
  return parent.getBoundingClientRect().height > tallest;
}

/**
 * Shops draw the currency, the units and the cents apart, so a click on one part means the whole.
 */
function wholePrice(part: Element): Element | undefined {
  let whole = part;
  for (let parent = part.parentElement; parent; parent = parent.parentElement) {
    const text = (parent.textContent ?? "").replace(/\s/g, "");

    const isStruck = !!parent.querySelector("s, del, strike");
    const isProse = text.length > longestPrice || /\p{L}{4}/u.test(text);
    const holdsMore = isTallerThanALine(parent, part) || isStruck || isProse;
    if (hasCents(whole) || holdsMore) break;
    whole = parent;
  }
  const isShort = (whole.textContent ?? "").trim().length <= longestPick;
  return isShort && numbersIn(whole).length > 0 ? whole : undefined;
}

const frame = styled(
  "div",
  "position: fixed; display: none; outline: 3px solid #0b6b75; border-radius: 4px; background: #14849126",
);
const hint = styled(
  "div",
  "position: fixed; top: 16px; left: 50%; translate: -50%; padding: 12px 20px; border-radius: 24px; " +
    "background: #0b6b75; color: white; font: 600 16px system-ui; box-shadow: 0 4px 24px #0006",
);
hint.setAttribute("role", "status");
const host = overlay("position: fixed; z-index: 2147483647; pointer-events: none", frame, hint);

const priceUnder = ({ target }: Event) =>
  target instanceof Element ? wholePrice(target) : undefined;

function outlinePrice(event: Event) {
  const box = priceUnder(event)?.getBoundingClientRect();
  frame.style.display = box ? "block" : "none";
  if (!box) return;
  const [left, top, width, height] = [box.left, box.top, box.width, box.height].map(
    (length) => `${length}px`,
  );
  Object.assign(frame.style, { left, top, width, height });
}

/** The shop must not take the click for its own. */
function hideFromShop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function pick(event: Event) {
  hideFromShop(event);
  const price = event.isTrusted && priceUnder(event);
  if (!price) return;
  for (const old of document.querySelectorAll(`[${pickMark}]`)) old.removeAttribute(pickMark);
  price.setAttribute(pickMark, "");
  pageState().endPicking?.();
  void ask("openPanel");
}

pageState().endPicking?.();
const listening = new AbortController();
const options = { capture: true, signal: listening.signal };
pageState().endPicking = () => {
  listening.abort();
  host.remove();
};
void ask("pickingHint").then((text) => {
  hint.textContent = text;
});
addEventListener("pointermove", outlinePrice, options);
addEventListener("click", pick, options);
for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup"]) {
  addEventListener(type, hideFromShop, options);
}
addEventListener("keydown", ({ key }) => key === "Escape" && pageState().endPicking?.(), options);
document.documentElement.append(host);
