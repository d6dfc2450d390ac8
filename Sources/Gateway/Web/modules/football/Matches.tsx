import { Button, Screen, t } from "kit";
import { DayOfMatches } from "./parts/DayOfMatches";
import { MatchRow } from "./parts/MatchRow";

export default function Matches() {
  return (
    <Screen
      title={t("Matches")}
      actions={<Button icon="star" label={t("Follow teams")} to="/football/teams" />}
    >
      <DayOfMatches row={(match) => <MatchRow key={match.id} match={match} />} />
    </Screen>
  );
}
