import type { TrackingState } from "api-types";
import { t, tAs } from "kit";

export const stateNames: Record<TrackingState, string> = {
  "target-met": t("Target met"),
  dropped: t("Dropped"),
  restocked: tAs("several products", "Back in stock"),
  "near-lowest": t("At or near their lowest"),
  "needs-attention": t("Needs attention"),
  failing: t("Failing"),
  "out-of-stock": tAs("several products", "Out of stock"),
  paused: t("Paused"),
  waiting: t("Waiting"),
};

export const isState = (text: string): text is TrackingState => Object.hasOwn(stateNames, text);
