import type { FootballEvent, FootballLineUp, FootballReport } from "api-types";
import { Badge, Card, Empty, Facts, Icon, Section, t, tAs } from "kit";

type Player = FootballLineUp["starters"][number];

/** The starters in their lines, or nothing where the formation does not add up to them. */
function lines({ formation, starters }: FootballLineUp): Player[][] | undefined {
  const sizes = [1, ...(formation?.split("-").map(Number) ?? [])];
  if (sizes.reduce((sum, size) => sum + size) !== starters.length) return undefined;
  const rest = [...starters];
  return sizes.map((size) => rest.splice(0, size));
}

const names = (players: Player[]) =>
  players.map(({ number, name }) => (number ? `${name}\u00a0(${number})` : name)).join(", ");

function LineUp({
  team,
  lineUp,
  changes,
}: {
  team: string;
  lineUp: FootballLineUp;
  changes: FootballEvent[];
}) {
  const rows = lines(lineUp);
  return (
    <Section title={team} action={lineUp.formation && <Badge>{lineUp.formation}</Badge>}>
      <Card>
        {rows ? (
          <div className="football-pitch">
            {rows.map((row) => (
              <div key={names(row)}>
                {row.map(({ number, name }) => (
                  <span key={`${number} ${name}`}>
                    <strong>{number}</strong>
                    {name}
                  </span>
                ))}
              </div>
            ))}
          </div>
        ) : (
          <p>{names(lineUp.starters)}</p>
        )}
        {changes.map(({ minute, player, otherPlayer }) => (
          <p key={`${minute} ${player}`} className="small">
            {minute}′{" "}
            <span className="good">
              <Icon name="arrow-up" label={tAs("substitute", "On")} /> {player}
            </span>{" "}
            <span className="bad">
              <Icon name="arrow-down" label={tAs("substituted player", "Off")} /> {otherPlayer}
            </span>
          </p>
        ))}
        <Facts
          facts={[
            [t("Bench"), names(lineUp.substitutes)],
            [t("Coach"), lineUp.coach],
          ]}
        />
      </Card>
    </Section>
  );
}

export function LineUps({
  report: { match, events, homeLineUp, awayLineUp },
}: {
  report: FootballReport;
}) {
  if (!homeLineUp && !awayLineUp) {
    return <Empty icon="people" title={t("The source gives no line-ups")} />;
  }
  return (
    <div className="columns">
      {(
        [
          ["home", homeLineUp],
          ["away", awayLineUp],
        ] as const
      ).map(
        ([side, lineUp]) =>
          lineUp && (
            <LineUp
              key={side}
              team={match[side].name}
              lineUp={lineUp}
              changes={events.filter(
                (event) => event.kind === "substitution" && event.side === side,
              )}
            />
          ),
      )}
    </div>
  );
}
