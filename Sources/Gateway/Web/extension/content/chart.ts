// Runs on each page of an allowed shop, and gives a product's page the frame for the chart.
import { second } from "kit/core/durations";
import { ask } from "../messages";
import { overlay, styled } from "./overlay";
import { pageState } from "./pageState";

// In pixels.
const chartHeight = 340;
const buttonHeight = 60;
const wideBlock = 800;
const tallBlock = 200;
/** In a narrow window, this share of it is wide enough. */
const wideShare = 0.6;

/** Amazon's block of picture, title and buy box. */
const amazonBlock = "#ppd, #dp-container #centerCol";

function isProductPage(): boolean {
  const marks = `${amazonBlock}, meta[property="og:type"][content*=product i]`;
  const data = [...document.querySelectorAll('script[type="application/ld+json"]')];
  const items = document.querySelectorAll('[itemtype$="schema.org/Product"]');
  const isProduct = (script: Element) =>
    /"@type"\s*:\s*"Product(Group)?"/.test(script.textContent ?? "");
  return !!document.querySelector(marks) || items.length === 1 || data.some(isProduct);
}

/**
 * The first block round the title that holds a price and has the page's width to itself, so that no
 * column moves.
 */
function productBlock(): Element | undefined {
  const amazon = document.querySelector(amazonBlock);
  if (amazon) return amazon;
  const titles = [...document.querySelectorAll<HTMLElement>("h1")].filter(
    (title) => title.offsetWidth > 1,
  );
  let block: HTMLElement | null | undefined =
    titles.find((title) => !title.closest("nav, a")) ?? titles[0];
  for (; block?.parentElement && block !== document.body; block = block.parentElement) {
    const { display, flexDirection } = getComputedStyle(block.parentElement);
    const isStacked = display === "block" || (display === "flex" && flexDirection === "column");
    const isWide = block.offsetWidth >= Math.min(innerWidth * wideShare, wideBlock);
    const isLarge = isWide && block.offsetHeight >= tallBlock;
    if (isStacked && isLarge && /\d/.test(block.innerText)) return block;
  }
  return undefined;
}

function removeChart() {
  pageState().chart?.host.remove();
  pageState().chart = undefined;
}

/**
 * For a product that is not tracked, the frame holds only a button. The shop cannot look into it.
 */
function placeChart(product: string | null) {
  const key = product ?? "";
  const { chart } = pageState();
  if (chart?.key === key && chart.host.isConnected) return;
  removeChart();
  const frame = styled(
    "iframe",
    `display: block; width: 100%; height: ${product ? chartHeight : buttonHeight}px; border: 0`,
  );
  frame.title = "Magpie";
  frame.src = chrome.runtime.getURL("chart.html");
  const host = overlay(
    "clear: both; max-width: 1100px; margin: 16px auto; border-radius: 16px; overflow: hidden",
    frame,
  );
  const block = productBlock();
  if (block) block.after(host);
  else document.body.append(host);
  pageState().chart = { key, host };
}

async function update() {
  const product = await ask("trackedHere");
  if (product || isProductPage()) placeChart(product);
  else removeChart();
}

// A page that draws itself may replace the place, or have none at first.
for (const delay of [0, 2 * second]) setTimeout(() => update().catch(console.warn), delay);
