import type { FootballDay, FootballMatch } from "api-types";
import {
  addDays,
  Button,
  browserTimeZone,
  Empty,
  Field,
  formatWeekday,
  List,
  Loaded,
  Section,
  t,
  today,
  useQuery,
  useSearchParam,
  useUser,
} from "kit";
import type { ReactNode } from "react";
import { useFollowed } from "../teams/FollowButton";
import { Freshness, useLiveFootball } from "./live";

function nextStep({ next, previous, freshness }: FootballDay): string {
  if (next || previous) return t("Follow your teams with the star, to hear of their goals.");
  if (freshness.source) return t("The fixtures are on their way. Look again in a few minutes.");
  return t(
    "Whoever runs this Magpie can switch on MAGPIE_PUBLIC_SOURCES, which brings fixtures without a key.",
  );
}

function Leagues({
  day,
  row,
  choose,
}: {
  day: FootballDay;
  row(match: FootballMatch): ReactNode;
  choose(day: string): void;
}) {
  const followed = useFollowed().map(({ id }) => id);
  const own = day.matches.filter(
    ({ home, away }) => followed.includes(home.id) || followed.includes(away.id),
  );
  const others = day.matches.filter((match) => !own.includes(match));
  const leagues = new Map(others.map(({ league }) => [league.id, league]));
  const { previous, next } = day;

  return (
    <>
      {day.matches.length === 0 && (
        <Empty
          icon="calendar-event"
          title={t("No matches on this day")}
          text={followed.length === 0 ? nextStep(day) : undefined}
        >
          {next && (
            <Button kind="primary" onClick={() => choose(next)}>
              {t("Next: {day}", { day: formatWeekday(next) })}
            </Button>
          )}
          {previous && (
            <Button onClick={() => choose(previous)}>
              {t("Last: {day}", { day: formatWeekday(previous) })}
            </Button>
          )}
        </Empty>
      )}
      {own.length > 0 && (
        <Section title={t("My teams")}>
          <List>{own.map(row)}</List>
        </Section>
      )}
      {[...leagues.values()].map(({ id, name, country }) => (
        <Section key={id} title={name} action={<span className="small muted">{country}</span>}>
          <List>{others.filter((match) => match.league.id === id).map(row)}</List>
        </Section>
      ))}
      <Freshness of={day.freshness} />
    </>
  );
}

/** A day picker, and that day's matches by league. Each `row` needs a `key`. */
export function DayOfMatches({ row }: { row(match: FootballMatch): ReactNode }) {
  const [asked, choose] = useSearchParam("date");
  const isDay = /^\d{4}-\d\d-\d\d$/.test(asked) && !!Date.parse(asked);
  const date = isDay ? asked : today();
  const timeZone = useUser()?.timeZone ?? browserTimeZone();
  // While a year is being typed, the field passes through years that the server refuses.
  const isPlausible = date >= "1850" && date < "2201";
  const day = useQuery("GET /football/day", isPlausible && { query: { date, timeZone } });
  useLiveFootball();

  return (
    <>
      <div className="football-days">
        <Button
          icon="chevron-left"
          label={t("Day before")}
          onClick={() => choose(addDays(date, -1))}
        />
        <Field
          type="date"
          hideLabel
          label={t("Day")}
          value={date}
          onChange={(event) => choose(event.target.value)}
        />
        <Button
          icon="chevron-right"
          label={t("Day after")}
          onClick={() => choose(addDays(date, 1))}
        />
        <Button small disabled={date === today()} onClick={() => choose("")}>
          {t("Today")}
        </Button>
      </div>
      {isPlausible && (
        <Loaded query={day}>{(data) => <Leagues day={data} row={row} choose={choose} />}</Loaded>
      )}
    </>
  );
}
