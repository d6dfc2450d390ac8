import type { FootballMatch, FootballScore, FootballTeam } from "api-types";
import { Badge, formatDate, formatTime, Icon, Link, t, tAs } from "kit";
import { Fragment } from "react";
import { useFollowed } from "../teams/FollowButton";

const words: Partial<Record<FootballMatch["status"], string>> = {
  live: t("Live"),
  "half-time": tAs("the break", "Half time"),
  "extra-time": t("Extra time"),
  penalties: t("Penalties"),
  finished: t("Full time"),
  postponed: t("Postponed"),
  cancelled: t("Cancelled"),
  "awaiting-result": t("No result yet"),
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
    ? t("Pens {score}", { score: scoreText(shootOut) })
    : hadExtraTime && t("After extra time");
  const start = match.isTimeOpen ? t("Time not set") : formatTime(match.kickOff);
  return <span className="small muted">{ending || (words[status] ?? start)}</span>;
}

const crestColours = 5;
/** Shorter words, such as "FC" and "Utd", give no initial. */
const shortestWord = 4;

function initialsOf(name: string): string {
  const longWords = name.split(" ").filter((word) => word.length >= shortestWord);
  const chosen = longWords.length > 0 ? longWords.slice(0, 2) : [name];
  return chosen.map((word) => [...word][0]).join("");
}

/** Without a picture, initials in a colour that stays the same for a name. */
export function Crest({ team: { name, crest } }: { team: FootballTeam }) {
  if (crest) return <img className="football-crest" src={crest} alt="" loading="lazy" />;
  const letterSum = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const colour = letterSum % crestColours;
  return (
    <span
      className={`football-crest colour-${colour}`}
      aria-hidden
      data-initials={initialsOf(name)}
    />
  );
}

export function MatchRow({ match, withDate }: { match: FootballMatch; withDate?: boolean }) {
  const followed = useFollowed();
  return (
    <li className="row">
      <Link to={`/football/matches/${match.id}`} className="row-main">
        <span className="football-sides">
          {(["home", "away"] as const).map((side) => (
            <Fragment key={side}>
              <Crest team={match[side]} />
              <span className="row-title">
                {match[side].name}{" "}
                {followed.some(({ id }) => id === match[side].id) && (
                  <Icon name="star-fill" label={tAs("one team", "Followed")} />
                )}
              </span>
              <strong>{match.score?.[side]}</strong>
            </Fragment>
          ))}
        </span>
        <span className="football-when">
          {withDate && (
            <span className="small">
              {formatDate(match.kickOff, { day: "numeric", month: "short" })}
            </span>
          )}
          <MatchStatus match={match} />
        </span>
      </Link>
    </li>
  );
}
