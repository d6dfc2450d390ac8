import type { ShopAttempt, ShopHealth } from "api-types";
import { type Tone, t, tAs } from "kit";

const ways: Partial<Record<ShopAttempt["way"], string>> = {
  plain: t("Plain request"),
  honest: t("Under Magpie’s name"),
  browser: t("Browser"),
  proxy: t("Proxy"),
  "proxy-browser": t("Browser and proxy"),
  relay: t("Relay"),
};

const outcomes: Partial<Record<ShopAttempt["outcome"], [string, Tone]>> = {
  read: [tAs("a page was read", "Read"), "good"],
  "no-product": [t("No product"), "neutral"],
  "needs-scripts": [t("Needs a browser"), "neutral"],
  challenge: [t("Browser test"), "warn"],
  captcha: [t("Captcha"), "bad"],
  refused: [t("Refused"), "bad"],
  "cut-off": [t("No answer"), "bad"],
  "rate-limited": [t("Too many requests"), "warn"],
  "way-broken": [t("Out of order"), "bad"],
  failed: [t("Error"), "warn"],
};

export const wayName = (way: ShopHealth["way"]) => way && (ways[way] ?? way);

export const outcomeOf = ({ outcome }: ShopAttempt): [string, Tone] =>
  outcomes[outcome] ?? [outcome, "neutral"];

export function healthOf({ failing, pausedUntil }: ShopHealth): [string, Tone] {
  if (failing > 0) return [t("{failing} failing", { failing }), "bad"];
  return pausedUntil ? [t("Paused"), "warn"] : [t("Healthy"), "good"];
}
