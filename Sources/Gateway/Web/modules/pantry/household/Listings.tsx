import type { Grocery } from "api-types";
import {
  api,
  Button,
  formatMoney,
  joinFacts,
  List,
  Row,
  SearchField,
  Section,
  t,
  tAs,
  useQuery,
} from "kit";
import { useState } from "react";

/** The tracked products that a pantry product points at, and the user's own to choose from. */
export function Listings({ product: { id, name } }: { product: Grocery }) {
  const [q, setQ] = useState(name);
  const hasPrices = useQuery("GET /status").data?.modules.includes("prices");
  const linked = useQuery("GET /pantry/products/{id}/listings", !!hasPrices && { id }).data?.items;
  const tracked =
    useQuery("GET /trackings", !!hasPrices && { query: { q, limit: 5 } }).data?.items ?? [];
  if (!linked) return null;
  const own = linked.filter(({ isOwn }) => isOwn).map(({ listing }) => listing.id);
  const set = (productIds: string[]) =>
    api("PUT /pantry/products/{id}/listings", { id, body: { productIds } });
  const others = tracked.filter(
    (tracking) => !linked.some(({ listing }) => listing.id === tracking.id),
  );

  return (
    <Section title={t("Where to buy it")}>
      <p className="small muted">
        {t(
          "Point at products that you track. When it runs low, the household sees their price on Today.",
        )}
      </p>
      <SearchField label={t("Search your tracked products")} value={q} onChange={setQ} />
      {linked.length + others.length > 0 && (
        <List>
          {linked.map(({ listing, isOwn }) => (
            <Row
              key={listing.id}
              icon="link-45deg"
              to={listing.url}
              title={listing.title}
              detail={joinFacts(listing.shop, listing.price && formatMoney(listing.price))}
              actions={
                isOwn && (
                  <Button
                    small
                    icon="x-lg"
                    label={t("Unlink: {title}", { title: listing.title })}
                    onClick={() => set(own.filter((other) => other !== listing.id))}
                  />
                )
              }
            />
          ))}
          {others.map((tracking) => {
            const title = tracking.name ?? tracking.product.title;
            const link = tAs("verb", "Link");
            return (
              <Row
                key={tracking.id}
                title={title}
                detail={tracking.product.shop}
                actions={
                  <Button
                    small
                    label={`${link}: ${title}`}
                    onClick={() => set([...own, tracking.id])}
                  >
                    {link}
                  </Button>
                }
              />
            );
          })}
        </List>
      )}
    </Section>
  );
}
