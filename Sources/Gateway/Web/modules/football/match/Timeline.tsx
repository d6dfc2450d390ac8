import type { FootballEvent, FootballReport } from "api-types";
import { Badge, Empty, Icon, type IconName, t } from "kit";
import { scoreText } from "../parts/MatchRow";

const kinds: Partial<Record<FootballEvent["kind"], [string, IconName]>> = {
  goal: [t("Goal"), "record-circle"],
  "penalty-goal": [t("Penalty"), "record-circle"],
  "own-goal": [t("Own goal"), "record-circle"],
  "yellow-card": [t("Yellow card"), "file-fill"],
  "red-card": [t("Red card"), "file-fill"],
  substitution: [t("Substitution"), "arrow-left-right"],
};

function Entry({
  event: { kind, side, minute, player, otherPlayer, score },
  team,
}: {
  event: FootballEvent;
  team: string;
}) {
  const [name, icon] = kinds[kind] ?? [kind, "circle"];
  const other =
    otherPlayer &&
    (kind === "substitution"
      ? t("for {player}", { player: otherPlayer })
      : t("assist {player}", { player: otherPlayer }));
  return (
    <li className={`football-event ${side} ${kind}`}>
      <span className="small muted">{minute && `${minute}′`}</span>
      <Icon name={icon} label={team} />
      <span className="row-text">
        <span className="row-title">{player ?? team}</span>
        <span className="row-detail">{[name, other].filter(Boolean).join(", ")}</span>
      </span>
      {score && <Badge tone="accent">{scoreText(score)}</Badge>}
    </li>
  );
}

export function Timeline({ report: { events, match } }: { report: FootballReport }) {
  if (events.length === 0) return <Empty icon="stopwatch" title={t("Nothing to report")} />;
  const entries = new Map(events.map((event) => [JSON.stringify(event), event]));
  return (
    <ol className="card">
      {[...entries].map(([key, event]) => (
        <Entry key={key} event={event} team={match[event.side].name} />
      ))}
    </ol>
  );
}
