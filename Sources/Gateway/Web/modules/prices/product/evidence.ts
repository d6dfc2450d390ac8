import type { PriceEvidence } from "api-types";
import { t } from "kit";

const descriptions: Record<string, (values: { text: string }) => string> = {
  "buy-box": (values) => t("“{text}” in the buy box", values),
  "json-ld": (values) => t("“{text}” in the shop’s product data", values),
  microdata: (values) => t("“{text}” in the page’s markup", values),
  "open-graph": (values) => t("“{text}” in the page’s preview data", values),
  "embedded-data": (values) => t("“{text}” in the page’s script data", values),
  "visible-text": (values) => t("“{text}” in the visible text", values),
  selector: (values) => t("“{text}” in the chosen place", values),
};

export function describeEvidence({ source, text }: PriceEvidence): string {
  return descriptions[source]?.({ text }) ?? t("“{text}” in {source}", { text, source });
}
