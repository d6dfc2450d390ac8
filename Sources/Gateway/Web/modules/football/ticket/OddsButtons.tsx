import type { FootballMatch } from "api-types";
import { Button, t, useStore } from "kit";
import { draftPicks, formatFigure, outcomes, signs, takesPicks, togglePick } from "./draft";

export const oddsSource = (bookmaker?: string | null) =>
  bookmaker ?? t("Fair odds of Magpie’s model");

export function OddsButtons({ match }: { match: FootballMatch }) {
  const chosen = useStore(draftPicks).find((pick) => pick.match.id === match.id)?.outcome;
  const { odds } = match;
  if (!odds) return null;

  return (
    <fieldset className="football-odds" aria-label={`${match.home.name} – ${match.away.name}`}>
      {outcomes.map((outcome) => (
        <Button
          key={outcome}
          pressed={outcome === chosen}
          disabled={!takesPicks(match)}
          onClick={() => togglePick(match, outcome)}
        >
          <span className="small">{signs[outcome]}</span> {formatFigure(odds[outcome])}
        </Button>
      ))}
    </fieldset>
  );
}

export function TicketButton() {
  const count = useStore(draftPicks).length;
  return (
    <Button
      small
      kind={count > 0 ? "primary" : "plain"}
      icon="ticket-perforated"
      to="/football/ticket"
    >
      <span className="visually-hidden">{t("Picks on the ticket:")}</span> {count}
    </Button>
  );
}

export function PlayMoneyNote() {
  return (
    <p className="small muted football-note">
      {t("Play money only. Nothing real is staked or won.")}
    </p>
  );
}
