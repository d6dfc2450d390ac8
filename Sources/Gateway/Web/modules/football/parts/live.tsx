import type { FootballFreshness } from "api-types";
import { formatAgo, Notice, refreshQueries, t, useLiveEvent, usePolling } from "kit";

/** Reloads when the server says so, and every minute, which also tells it that someone is watching. */
export function useLiveFootball() {
  const reload = () => refreshQueries("/football");
  useLiveEvent("football", () => document.hidden || reload(), "/football/events");
  usePolling({ reload }, 60);
}

export function Freshness({ of: { updatedAt, isFailing, source } }: { of: FootballFreshness }) {
  const age = updatedAt && `${t("Updated", "Aggiornato")} ${formatAgo(updatedAt)}`;
  if (isFailing)
    return (
      <Notice tone="warn">
        {t(`${source} is not answering.`, `${source} non risponde.`)} {age && `${age}.`}
      </Notice>
    );
  return (
    <p className="small muted football-note">
      {[age, source ?? t("No source is switched on", "Nessuna fonte attiva")].filter(Boolean).join(" · ")}
    </p>
  );
}
