import type { FootballMatch } from "api-types";
import { Link, Screen, t } from "kit";
import { DayOfMatches } from "../parts/DayOfMatches";
import { MatchStatus } from "../parts/MatchRow";
import { OddsButtons, oddsSource, PlayMoneyNote, TicketButton } from "./OddsButtons";

function MatchOdds({ match }: { match: FootballMatch }) {
  return (
    <li className="row football-offer">
      <div className="cluster spread">
        <Link to={`/football/matches/${match.id}`} className="row-text">
          <span className="row-title">
            {match.home.name} – {match.away.name}
          </span>
          <span className="row-detail">
            {match.odds ? oddsSource(match.odds.bookmaker) : t("No odds")}
          </span>
        </Link>
        <MatchStatus match={match} />
      </div>
      <OddsButtons match={match} />
    </li>
  );
}

export default function Odds() {
  return (
    <Screen title={t("Odds")} actions={<TicketButton />}>
      <PlayMoneyNote />
      <DayOfMatches row={(match) => <MatchOdds key={match.id} match={match} />} />
    </Screen>
  );
}
