import type { FootballMatch, FootballReport, FootballTeam } from "api-types";
import { Badge, Empty, List, Section, type Tone, t, tAs } from "kit";
import { MatchRow } from "../parts/MatchRow";

const won: [string, Tone] = [tAs("short for won", "W"), "good"];
const drawn: [string, Tone] = [tAs("short for drawn", "D"), "neutral"];
const lost: [string, Tone] = [tAs("short for lost", "L"), "bad"];

function outcomeOf(lead: number) {
  if (lead === 0) return drawn;
  return lead > 0 ? won : lost;
}

function Form({ team, matches }: { team: FootballTeam; matches: FootballMatch[] }) {
  return (
    <ol className="football-form" aria-label={t("Form, newest first")}>
      {matches.map(({ id, home, score }) => {
        const homeLead = score ? score.home - score.away : 0;
        const lead = home.id === team.id ? homeLead : -homeLead;
        const [letter, tone] = outcomeOf(lead);
        return (
          <li key={id}>
            <Badge tone={tone}>{letter}</Badge>
          </li>
        );
      })}
    </ol>
  );
}

function Results({
  title,
  matches,
  team,
}: {
  title: string;
  matches: FootballMatch[];
  team?: FootballTeam;
}) {
  if (matches.length === 0) return null;
  return (
    <Section title={title} action={team && <Form team={team} matches={matches} />}>
      <List>
        {matches.map((match) => (
          <MatchRow key={match.id} match={match} withDate />
        ))}
      </List>
    </Section>
  );
}

export function RecentResults({ report }: { report: FootballReport }) {
  // A reply that an earlier release saved for use offline has none of these.
  const { match, homeForm = [], awayForm = [], meetings = [] } = report;
  if (homeForm.length + awayForm.length === 0) {
    return <Empty icon="clock-history" title={t("No earlier results")} />;
  }
  return (
    <>
      <Results title={t("Head to head")} matches={meetings} />
      <Results title={match.home.name} matches={homeForm} team={match.home} />
      <Results title={match.away.name} matches={awayForm} team={match.away} />
    </>
  );
}
