import type { DealsGroup, TrackingState } from "api-types";
import { formatNumber, Link, List, Loaded, Section, t, useLiveEvent, useQuery } from "kit";
import { useState } from "react";
import { FirstChecks } from "../parts/FirstChecks";
import { SeeAll } from "../parts/ProductRow";
import { isState, stateNames } from "../tracked/states";
import { TrackingRow } from "../tracked/TrackingRow";
import { noteVisit } from "./lastVisit";

const tagsShown = 8;

function titleOf(state: TrackingState, since?: string): string {
  if (state !== "dropped") return stateNames[state];
  return since ? t("Dropped since your last visit") : t("Dropped this week");
}

function Group({ group: { state, total, items }, since }: { group: DealsGroup; since?: string }) {
  if (!isState(state)) return null;
  const query = new URLSearchParams({ state });
  if (state === "dropped" && since) query.set("since", since);
  return (
    <Section
      title={`${titleOf(state, since)} (${formatNumber(total)})`}
      action={<SeeAll to={`/tracked?${query}`} />}
    >
      <List>
        {items.map((tracking) => (
          <TrackingRow key={tracking.id} tracking={tracking} />
        ))}
      </List>
    </Section>
  );
}

/**
 * Ways into the tracked list.
 * What needs attention comes first, since its group is the last on the screen.
 */
function Shortcuts({ groups }: { groups: DealsGroup[] }) {
  const tags = useQuery("GET /trackings/tags").data?.items.slice(0, tagsShown) ?? [];
  const needingAttention = groups.find(({ state }) => state === "needs-attention");
  if (!needingAttention && tags.length === 0) return null;

  return (
    <nav className="chips" aria-label={t("Your products")}>
      {needingAttention && (
        <Link to="/tracked?state=needs-attention" className="chip warn">
          {stateNames["needs-attention"]} {formatNumber(needingAttention.total)}
        </Link>
      )}
      {tags.map(({ name, count }) => (
        <Link key={name} to={`/tracked?tags=${encodeURIComponent(name)}`} className="chip">
          {name} <span className="muted">{formatNumber(count)}</span>
        </Link>
      ))}
    </nav>
  );
}

export function Deals() {
  const [since] = useState(noteVisit);
  const deals = useQuery("GET /prices/deals", { query: { since } });
  useLiveEvent("inbox", deals.reload);

  return (
    <Loaded query={deals}>
      {({ groups }) => (
        <>
          <FirstChecks />
          <Shortcuts groups={groups} />
          {groups.length === 0 ? (
            <p className="card muted">{t("No deals among your products just now.")}</p>
          ) : (
            <div className="columns prices-rankings">
              {groups.map((group) => (
                <Group key={group.state} group={group} since={since} />
              ))}
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
