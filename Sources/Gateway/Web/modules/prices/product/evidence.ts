import type { PriceEvidence } from "api-types";
import { t } from "kit";

const sources: Record<string, string> = {
  "buy-box": t("the buy box", "riquadro d’acquisto"),
  "json-ld": t("the shop’s product data", "dati del prodotto"),
  microdata: t("the page’s markup", "marcatura della pagina"),
  "open-graph": t("the page’s preview data", "dati di anteprima"),
  "embedded-data": t("the page’s script data", "dati degli script"),
  "visible-text": t("the visible text", "testo visibile"),
  selector: t("the chosen place", "punto indicato"),
};

export function describeEvidence({ source, text }: PriceEvidence): string {
  const place = sources[source] ?? source;
  return t(`“${text}” in ${place}`, `“${text}” (${place})`);
}
