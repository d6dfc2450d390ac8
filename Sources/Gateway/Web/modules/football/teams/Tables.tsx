import type { FootballLeague, FootballScorer, FootballStanding } from "api-types";
import {
  Card,
  Empty,
  Icon,
  Link,
  List,
  Loaded,
  largestPage,
  MorePages,
  Row,
  Screen,
  Section,
  Select,
  t,
  tAs,
  usePaged,
  useQuery,
  useSearchParam,
} from "kit";
import { Freshness, useLiveFootball } from "../parts/live";
import { useFollowed } from "./FollowButton";

const columns: [short: string, title: string, value: (row: FootballStanding) => string | number][] =
  [
    [tAs("short for played", "P"), t("Played"), (row) => row.won + row.drawn + row.lost],
    [tAs("short for won", "W"), tAs("count of matches", "Won"), (row) => row.won],
    [tAs("short for drawn", "D"), t("Drawn"), (row) => row.drawn],
    [tAs("short for lost", "L"), tAs("count of matches", "Lost"), (row) => row.lost],
    [t("Goals"), t("Goals for and against"), (row) => `${row.goalsFor}:${row.goalsAgainst}`],
    [t("Pts"), t("Points"), (row) => row.points],
  ];

function Standings({ group, rows }: { group?: string | null; rows: FootballStanding[] }) {
  const followed = useFollowed();
  return (
    <Card>
      <table className="football-table">
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col">{group ?? t("Team")}</th>
            {columns.map(([short, title]) => (
              <th key={title} scope="col">
                <abbr title={title}>{short}</abbr>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.team.id}>
              <td>{row.position}</td>
              <th scope="row">
                <Link to={`/football/teams/${row.team.id}`}>{row.team.name}</Link>{" "}
                {followed.some(({ id }) => id === row.team.id) && (
                  <Icon name="star-fill" label={tAs("one team", "Followed")} />
                )}
              </th>
              {columns.map(([, title, value]) => (
                <td key={title}>{value(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function Scorers({ scorers = [] }: { scorers?: FootballScorer[] }) {
  if (scorers.length === 0) return null;
  return (
    <Section title={t("Top scorers")}>
      <List>
        {scorers.map(({ name, team, goals }) => (
          <Row
            key={`${name} ${team} ${goals}`}
            title={name}
            detail={team}
            value={<strong>{goals}</strong>}
          />
        ))}
      </List>
    </Section>
  );
}

function LeagueTable({ leagues, first }: { leagues: FootballLeague[]; first: string }) {
  const [id, setId] = useSearchParam("league", first);
  const table = useQuery("GET /football/leagues/{id}/table", { id });
  return (
    <>
      <Select
        hideLabel
        label={t("League")}
        value={id}
        onChange={(event) => setId(event.target.value)}
        options={leagues.map(({ id, name, country }) => [
          id,
          country ? `${name} · ${country}` : name,
        ])}
      />
      <Loaded query={table}>
        {({ rows, scorers, isComputed, freshness }) => (
          <>
            {[...new Set(rows.map((row) => row.group))].map((group) => (
              <Standings
                key={group ?? ""}
                group={group}
                rows={rows.filter((row) => row.group === group)}
              />
            ))}
            {isComputed && (
              <p className="small muted football-note">{t("Counted from the stored results.")}</p>
            )}
            <Scorers scorers={scorers} />
            <Freshness of={freshness} />
          </>
        )}
      </Loaded>
    </>
  );
}

export default function Tables() {
  const leagues = usePaged("GET /football/leagues", { query: { limit: largestPage } });
  useLiveFootball();
  return (
    <Screen title={t("Tables")}>
      <Loaded query={leagues}>
        {({ items }) =>
          items[0] ? (
            <LeagueTable leagues={items} first={items[0].id} />
          ) : (
            <Empty icon="list-ol" title={t("No leagues yet")} />
          )
        }
      </Loaded>
      <MorePages query={leagues} />
    </Screen>
  );
}
