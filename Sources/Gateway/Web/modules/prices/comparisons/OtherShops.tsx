import type { Findings, Product } from "api-types";
import { api, Button, Empty, joinFacts, List, Loaded, Row, t, useQuery, useUser } from "kit";
import { useState } from "react";
import { PriceTag } from "../parts/ProductRow";
import { describeRule } from "../tracking/rules";
import { FoundListings } from "./FoundListings";
import { addListing, Offers, productIdsOf, ShopForm } from "./Offers";

export function OtherShops({ product: { id } }: { product: Product }) {
  const user = useUser();
  const matches = useQuery("GET /products/{id}/matches", { id });
  const comparisons = useQuery("GET /comparisons", user ? { query: { productId: id } } : false);
  const comparison = comparisons.data?.items[0];
  const [findings, setFindings] = useState<Findings>();
  const find = async () => setFindings(await api("POST /products/{id}/findings", { id }));
  const compared = comparison ? productIdsOf(comparison) : [id];

  const compare = (other: string) => {
    const body = { productIds: [...compared, other] };
    return comparison
      ? api("PATCH /comparisons/{id}", { id: comparison.id, body })
      : api("POST /comparisons", { body });
  };

  return (
    <>
      {comparison && (
        <>
          <Offers comparison={comparison} />
          <List>
            <Row
              icon="bell"
              to={`/comparisons/${comparison.id}`}
              title={t("Alert on the cheapest")}
              detail={joinFacts(
                describeRule(comparison.rule),
                comparison.ranksByUnit && t("by unit price"),
              )}
            />
          </List>
        </>
      )}
      <Loaded query={matches}>
        {({ items }) => {
          const others = items.filter((match) => !compared.includes(match.id));
          if (others.length === 0) {
            return !comparison && <Empty icon="shop" title={t("No other shop is known")} />;
          }
          return (
            <List>
              {others.map((match) => (
                <Row
                  key={match.id}
                  to={`/products/${match.id}`}
                  icon="shop"
                  title={match.shop}
                  value={<PriceTag product={match} />}
                  actions={
                    user && (
                      <Button
                        small
                        icon="plus-lg"
                        label={t("Add to the comparison")}
                        onClick={() => compare(match.id)}
                      />
                    )
                  }
                />
              ))}
            </List>
          );
        }}
      </Loaded>
      {user && (
        <Button icon="search" onClick={find}>
          {t("Find at other shops")}
        </Button>
      )}
      {findings && (
        <FoundListings
          findings={findings}
          known={comparison?.offers.map(({ product }) => product.url)}
          action={t("Compare")}
          onChoose={async (url) => compare(await addListing(url))}
        />
      )}
      {user && <ShopForm onAdded={compare} />}
    </>
  );
}
