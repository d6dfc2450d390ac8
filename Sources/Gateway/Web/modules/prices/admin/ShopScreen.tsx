import type { ShopAttempt, ShopDetails, ShopProduct } from "api-types";
import {
  api,
  Badge,
  Button,
  Card,
  Facts,
  formatAgo,
  formatDateTime,
  joinFacts,
  List,
  Loaded,
  Notice,
  PagedList,
  Row,
  Screen,
  Section,
  t,
  tAs,
  toast,
  usePaged,
  useParam,
  usePolling,
  useQuery,
} from "kit";
import { useState } from "react";
import { StatusBadge } from "../parts/StatusBadge";
import { statusOf } from "../parts/status";
import { SelectorList } from "./ShopSelectors";
import { healthOf, outcomeOf, wayName } from "./shopLabels";

const attemptsShownAtFirst = 6;

function Summary({ shop: { health, closedUntil, nextTrialAt } }: { shop: ShopDetails }) {
  const [state, tone] = healthOf(health);

  const tryAgain = async () => {
    await api("POST /admin/shops/{name}/retry", { name: health.name });
    toast(t("Magpie is trying again"));
  };

  const isTrialAhead = nextTrialAt && Date.parse(nextTrialAt) > Date.now();
  const trial = isTrialAhead ? formatAgo(nextTrialAt) : t("At the next check");

  return (
    <Card>
      <div className="cluster spread">
        <Badge tone={tone}>{state}</Badge>
        <Button icon="arrow-repeat" disabled={Boolean(closedUntil)} onClick={tryAgain}>
          {t("Try again")}
        </Button>
      </div>
      {closedUntil && <Notice tone="warn">{t("The shop itself asked Magpie to wait.")}</Notice>}
      <Facts
        facts={[
          [tAs("of reaching a shop", "Way"), wayName(health.way) ?? t("None has worked yet")],
          [t("Tries a cheaper way"), nextTrialAt && trial],
          [t("Last read"), health.lastReadAt && formatAgo(health.lastReadAt)],
          [t("Left alone until"), health.pausedUntil && formatDateTime(health.pausedUntil)],
          [t("Products"), health.products],
        ]}
      />
    </Card>
  );
}

function Attempts({ attempts }: { attempts: ShopAttempt[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? attempts : attempts.slice(0, attemptsShownAtFirst);
  const showAll = (
    <Button kind="quiet" small onClick={() => setShowsAll(true)}>
      {t("Show all")}
    </Button>
  );

  return (
    <Section title={t("Recent outcomes")} action={shown.length < attempts.length && showAll}>
      <List>
        {shown.map((attempt) => {
          const [outcome, tone] = outcomeOf(attempt);
          const status = attempt.httpStatus && `HTTP ${attempt.httpStatus}`;
          return (
            <Row
              key={attempt.id}
              title={wayName(attempt.way)}
              detail={joinFacts(formatAgo(attempt.madeAt), status, attempt.message)}
              value={<Badge tone={tone}>{outcome}</Badge>}
            />
          );
        })}
      </List>
    </Section>
  );
}

function ProductRow({ product }: { product: ShopProduct }) {
  const status = statusOf(product) ?? { title: tAs("a page was read", "Read"), tone: "good" };
  return (
    <Row
      title={product.title}
      detail={joinFacts(product.checkedAt && formatAgo(product.checkedAt), product.message)}
      value={<StatusBadge status={status} />}
      to={`/products/${product.id}`}
    />
  );
}

export default function ShopScreen() {
  const name = useParam("name");
  const shop = useQuery("GET /admin/shops/{name}", { name });
  const products = usePaged("GET /admin/shops/{name}/products", { name });
  usePolling(shop, { everySeconds: 5 });
  usePolling(products, { everySeconds: 5 });
  const noneVisible = t("Users keep these products private.");

  return (
    <Screen title={name} back="/admin/shops">
      <Loaded query={shop}>
        {(details) => (
          <>
            <Summary shop={details} />
            <SelectorList selectors={details.selectors} />
            {details.attempts.length > 0 && <Attempts attempts={details.attempts} />}
            <Section title={t("Products")}>
              <PagedList query={products} empty={<p className="muted">{noneVisible}</p>}>
                {(product) => <ProductRow key={product.id} product={product} />}
              </PagedList>
            </Section>
          </>
        )}
      </Loaded>
    </Screen>
  );
}
