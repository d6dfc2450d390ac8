import type { OfferKind } from "api-types";
import { t, tAs } from "kit";

export const offerNames: Record<OfferKind, string> = {
  used: tAs("second-hand", "Used"),
  "other-seller": t("Other sellers"),
  member: t("For members"),
};
