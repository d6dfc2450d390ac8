import type { FootballMatch, FootballReport, FootballTeam } from "api-types";
import {
  Card,
  formatDate,
  formatDateTime,
  joinFacts,
  Link,
  Loaded,
  type Option,
  Screen,
  Tabs,
  t,
  tAs,
  useParam,
  useQuery,
  useSearchParam,
} from "kit";
import { Freshness, useLiveFootball } from "../parts/live";
import { Crest, MatchStatus, scoreText } from "../parts/MatchRow";
import { FollowButton } from "../teams/FollowButton";
import { TicketButton } from "../ticket/OddsButtons";
import { Chances } from "./Chances";
import { LineUps } from "./LineUps";
import { RecentResults } from "./RecentResults";
import { Statistics } from "./Statistics";
import { Timeline } from "./Timeline";

const panels = {
  timeline: Timeline,
  "line-ups": LineUps,
  statistics: Statistics,
  form: RecentResults,
  chances: Chances,
};
type Panel = keyof typeof panels;
const titles: Option<Panel>[] = [
  ["timeline", t("Timeline")],
  ["line-ups", t("Line-ups")],
  ["statistics", t("Stats")],
  ["form", tAs("a team’s recent results", "Form")],
  ["chances", t("Chances")],
];

function Side({ team }: { team: FootballTeam }) {
  return (
    <div>
      <Crest team={team} />
      <Link to={`/football/teams/${team.id}`}>{team.name}</Link>
      <FollowButton team={team} />
    </div>
  );
}

function Scoreboard({ match, venue }: { match: FootballMatch; venue?: string | null }) {
  const { score, halfTimeScore, regularScore, round } = match;
  const notes = [
    (match.isTimeOpen ? formatDate : formatDateTime)(match.kickOff),
    round && (/^\d+$/.test(round) ? t("Round {round}", { round }) : round),
    venue,
    halfTimeScore && t("Half time {score}", { score: scoreText(halfTimeScore) }),
    match.hadExtraTime && regularScore && `90′ ${scoreText(regularScore)}`,
  ];
  return (
    <Card>
      <div className="football-scoreboard">
        <Side team={match.home} />
        <div>
          <strong className="football-score" aria-live="polite">
            {score ? scoreText(score) : "–"}
          </strong>
          <MatchStatus match={match} />
        </div>
        <Side team={match.away} />
      </div>
      <p className="small muted football-note">{joinFacts(...notes)}</p>
    </Card>
  );
}

function Report({ report }: { report: FootballReport }) {
  const [asked, setPanel] = useSearchParam<Panel>("tab");
  const firstPanel = report.match.score ? "timeline" : "chances";
  const panel = Object.hasOwn(panels, asked) ? asked : firstPanel;
  const Shown = panels[panel];
  return (
    <>
      <Scoreboard match={report.match} venue={report.venue} />
      <Tabs label={t("About this match")} options={titles} value={panel} onChange={setPanel} />
      <Shown report={report} />
      <Freshness of={report.freshness} />
    </>
  );
}

export default function MatchScreen() {
  const report = useQuery("GET /football/matches/{id}", { id: useParam("id") });
  const match = report.data?.match;
  useLiveFootball();
  return (
    <Screen
      title={match?.league.name ?? tAs("football", "Match")}
      documentTitle={match && `${match.home.name} – ${match.away.name}`}
      back="/football"
      actions={match?.takesPicks && <TicketButton />}
    >
      <Loaded query={report}>{(data) => <Report report={data} />}</Loaded>
    </Screen>
  );
}
