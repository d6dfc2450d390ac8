import type { FootballChances, FootballReport } from "api-types";
import { Card, Empty, formatNumber, formatPercent, t } from "kit";
import { outcomes, signs } from "../ticket/draft";
import { OddsButtons, oddsSource, PlayMoneyNote } from "../ticket/OddsButtons";

function ChancesBar({
  name,
  chances,
  note,
}: {
  name: string;
  chances: FootballChances;
  note?: string;
}) {
  return (
    <div className="football-share">
      <h3>{name}</h3>
      <div className="football-bar">
        {outcomes.map((outcome) => (
          <i key={outcome} className={outcome} style={{ flexGrow: chances[outcome] }} />
        ))}
      </div>
      <div className="cluster spread small">
        {outcomes.map((outcome) => (
          <span key={outcome}>
            <span className="muted">{signs[outcome]}</span>{" "}
            <strong>{formatPercent(chances[outcome] * 100, 0)}</strong>
          </span>
        ))}
      </div>
      {note && <p className="small muted">{note}</p>}
    </div>
  );
}

export function Chances({
  report: { match, forecast, providerChances, bookmakerChances, freshness },
}: {
  report: FootballReport;
}) {
  if (!forecast && !providerChances && !match.odds) {
    return <Empty icon="percent" title={t("No forecast was made before this match")} />;
  }

  return (
    <>
      <Card>
        {forecast && (
          <ChancesBar
            name={t("Magpie’s model")}
            chances={forecast.chances}
            note={t("Expects {goals} goals. Results it rests on: {count}.", {
              goals: `${formatNumber(forecast.homeGoals, 1)}–${formatNumber(forecast.awayGoals, 1)}`,
              count: forecast.results,
            })}
          />
        )}
        {providerChances && (
          <ChancesBar name={freshness.source ?? t("The provider")} chances={providerChances} />
        )}
        {bookmakerChances && (
          <ChancesBar
            name={t("{bookmaker}, margin removed", { bookmaker: match.odds?.bookmaker ?? "" })}
            chances={bookmakerChances}
          />
        )}
      </Card>
      {match.odds && (
        <Card>
          <h3>{oddsSource(match.odds.bookmaker)}</h3>
          <OddsButtons match={match} />
          <PlayMoneyNote />
        </Card>
      )}
    </>
  );
}
