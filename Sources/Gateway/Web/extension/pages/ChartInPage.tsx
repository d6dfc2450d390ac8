import {
  Button,
  formatMoney,
  joinFacts,
  Loaded,
  refreshQueries,
  slowPollSeconds,
  t,
  usePolling,
  useQuery,
} from "kit";
import { CompactHistory } from "modules/prices/supplying/CompactHistory";
import { describeRule } from "modules/prices/tracking/rules";
import { useEffect, useState } from "react";
import { ask } from "../messages";

/** Long enough for the visit to have been sent. */
const firstRefreshSeconds = 4;

function Tracked({ id }: { id: string }) {
  const tracking = useQuery("GET /trackings/{productId}", { productId: id });
  const [isFresh, setFresh] = useState(false);
  const reload = () => refreshQueries().then(() => setFresh(true));
  usePolling({ reload }, { everySeconds: isFresh ? slowPollSeconds : firstRefreshSeconds });

  return (
    <Loaded query={tracking}>
      {({ product, rule, threshold }) => (
        <>
          <header className="extension-header">
            <h1>Magpie</h1>
            <span className="grow small muted">
              {joinFacts(product.price && formatMoney(product.price), describeRule(rule))}
            </span>
            <Button small onClick={() => ask("openPanel")}>
              {t("Edit")}
            </Button>
          </header>
          <div className="extension-past">
            <CompactHistory product={product} target={threshold} hasVerdict />
          </div>
        </>
      )}
    </Loaded>
  );
}

/** What stands in a shop's page. It can change nothing; its buttons open the panel. */
export function ChartInPage() {
  const [id, setId] = useState<string | null>();
  useEffect(() => void ask("trackedHere").then(setId), []);
  if (id === undefined) return null;
  if (id) return <Tracked id={id} />;
  return (
    <header className="extension-header">
      <h1>Magpie</h1>
      <Button small kind="primary" icon="graph-down" onClick={() => ask("openPanel")}>
        {t("Price history and alerts")}
      </Button>
    </header>
  );
}
