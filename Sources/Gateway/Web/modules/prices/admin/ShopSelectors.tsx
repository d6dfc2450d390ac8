import type { ShopSelector } from "api-types";
import { api, Button, List, Row, Section, t, useQuery } from "kit";

export function ShopSelectors() {
  const selectors = useQuery("GET /admin/shop-selectors", { query: { limit: 100 } }).data?.items;
  return <SelectorList selectors={selectors ?? []} />;
}

export function SelectorList({ selectors }: { selectors: ShopSelector[] }) {
  if (selectors.length === 0) return null;
  return (
    <Section title={t("Selectors for whole shops")}>
      <List>
        {selectors.map(({ shop, selector }) => (
          <Row
            key={shop}
            title={shop}
            detail={selector ?? t("Magpie’s own choice")}
            actions={
              <Button
                small
                kind="quiet"
                onClick={() => api("DELETE /admin/shop-selectors/{shop}", { shop })}
              >
                {t("Remove")}
              </Button>
            }
          />
        ))}
      </List>
    </Section>
  );
}
