import type { FootballFreshness } from "api-types";
import { formatAgo, joinFacts, Notice, refreshQueries, t, useLiveEvent, usePolling } from "kit";

/**
 * Reloads when the server says so, and every minute, which also tells it that someone is watching.
 */
export function useLiveFootball() {
  const reload = () => refreshQueries("/football");
  useLiveEvent("football", () => document.hidden || reload(), "/football/events");
  usePolling({ reload }, { everySeconds: 60 });
}

export function Freshness({ of: { updatedAt, isFailing, source } }: { of: FootballFreshness }) {
  const age = updatedAt && t("Updated {when}", { when: formatAgo(updatedAt) });
  if (isFailing && source) {
    return (
      <Notice tone="warn">
        {t("{source} is not answering.", { source })} {age && `${age}.`}
      </Notice>
    );
  }
  return (
    <p className="small muted football-note">
      {joinFacts(age, source ?? t("No source is switched on"))}
    </p>
  );
}
