import type { FootballMatch, FootballScore } from "api-types";
import { Badge, formatDate, formatTime, Link, t } from "kit";
import { Fragment } from "react";

const words: Partial<Record<FootballMatch["status"], string>> = {
  live: t("Live", "In corso"),
  "half-time": t("Half time", "Intervallo"),
  "extra-time": t("Extra time", "Supplementari"),
  penalties: t("Penalties", "Rigori"),
  finished: t("Full time", "Finale"),
  postponed: t("Postponed", "Rinviata"),
  cancelled: t("Cancelled", "Annullata"),
  "awaiting-result": t("No result yet", "Senza risultato"),
};

export const scoreText = ({ home, away }: FootballScore) => `${home}–${away}`;
export const isUnderWay = ({ status }: FootballMatch) =>
  ["live", "half-time", "extra-time", "penalties"].includes(status);

export function MatchStatus({ match }: { match: FootballMatch }) {
  const { status, minute, shootOut, hadExtraTime } = match;
  if (isUnderWay(match)) {
    const parts = [
      (status !== "live" || !minute) && words[status],
      minute && `${minute}′`,
      shootOut && scoreText(shootOut),
    ];
    return <Badge tone="bad">{parts.filter(Boolean).join(" ")}</Badge>;
  }
  const ending = shootOut
    ? `${t("Pens", "Rigori")} ${scoreText(shootOut)}`
    : hadExtraTime && t("After extra time", "Dopo suppl.");
  return <span className="small muted">{ending || (words[status] ?? formatTime(match.kickOff))}</span>;
}

/** Initials, in a colour that stays the same for a name. */
export function Crest({ name }: { name: string }) {
  const words = name.split(" ").filter((word) => word.length > 3);
  const initials = (words.length > 0 ? words : [name]).slice(0, 2).map((word) => [...word][0]);
  const colour = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 5;
  return <span className={`football-crest colour-${colour}`} aria-hidden data-initials={initials.join("")} />;
}

export function MatchRow({ match, withDate }: { match: FootballMatch; withDate?: boolean }) {
  return (
    <li className="row">
      <Link to={`/football/matches/${match.id}`} className="row-main">
        <span className="football-sides">
          {(["home", "away"] as const).map((side) => (
            <Fragment key={side}>
              <Crest name={match[side].name} />
              <span className="row-title">{match[side].name}</span>
              <strong>{match.score?.[side]}</strong>
            </Fragment>
          ))}
        </span>
        <span className="football-when">
          {withDate && <span className="small">{formatDate(match.kickOff, { day: "numeric", month: "short" })}</span>}
          <MatchStatus match={match} />
        </span>
      </Link>
    </li>
  );
}
