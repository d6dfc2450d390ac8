import type { Findings } from "api-types";
import { Button, formatMoney, joinFacts, List, Notice, plural, Row, t } from "kit";

const matches: Record<Findings["listings"][number]["matchedBy"], string> = {
  gtin: t("same barcode"),
  asin: t("same ASIN"),
  model: t("same brand and model"),
};

function summary({ listings, tried, unread, searchedWeb, searchFailure }: Findings): string {
  const sentences = [
    listings.length === 0 && t("No other page with this item was found."),
    unread > 0 &&
      plural(
        tried,
        "{unread} of {count} page could not be read.",
        "{unread} of {count} pages could not be read.",
        {
          unread,
        },
      ),
    searchFailure,
    !searchedWeb &&
      t(
        "The web was not searched. That needs a barcode or a model number, and a search engine that the administrator has set up.",
      ),
  ];
  return sentences.filter(Boolean).join(" ");
}

interface Props {
  findings: Findings;
  /** Links that need no proposing. */
  known?: string[];
  action: string;
  onChoose(url: string): Promise<unknown>;
}

export function FoundListings({ findings, known = [], action, onChoose }: Props) {
  const listings = findings.listings.filter(({ url }) => !known.includes(url));
  const text = summary(findings);
  return (
    <>
      {listings.length > 0 && (
        <List>
          {listings.map(({ url, shop, title, price, matchedBy }) => (
            <Row
              key={url}
              to={url}
              title={title}
              detail={joinFacts(shop, matches[matchedBy])}
              value={price && <strong>{formatMoney(price)}</strong>}
              actions={
                <Button small onClick={() => onChoose(url)}>
                  {action}
                  <span className="visually-hidden">{shop}</span>
                </Button>
              }
            />
          ))}
        </List>
      )}
      {text && <Notice tone="neutral">{text}</Notice>}
    </>
  );
}
