import type { FootballMatch, FootballOutcome } from "api-types";
import { locale, savedStore, t, toast } from "kit";

export interface DraftPick {
  /** As last seen, so that the ticket opens offline. */
  match: FootballMatch;
  outcome: FootballOutcome;
}

const maximumPicks = 20;

export const outcomes: FootballOutcome[] = ["home", "draw", "away"];
export const signs: Record<FootballOutcome, string> = { home: "1", draw: "X", away: "2" };
export const draftPicks = savedStore<DraftPick[]>("football-picks", []);
export const draftStake = savedStore("football-stake", "10");

export const takesPicks = (match: FootballMatch) => match.takesPicks && Date.parse(match.kickOff) > Date.now();
export const oddsOf = ({ match, outcome }: DraftPick) => match.odds?.[outcome] ?? "1";
export const formatFigure = (figure: string) => Number(figure).toLocaleString(locale, { minimumFractionDigits: 2 });

/** A new pick replaces the match's old one, and the same one again removes it. */
export function togglePick(match: FootballMatch, outcome: FootballOutcome) {
  const picks = draftPicks.get();
  const others = picks.filter((pick) => pick.match.id !== match.id);
  if (picks.some((pick) => pick.match.id === match.id && pick.outcome === outcome)) draftPicks.set(others);
  else if (others.length < maximumPicks) draftPicks.set([...others, { match, outcome }]);
  else
    toast(t(`A ticket holds ${maximumPicks} picks at most`, `Una schedina ha al massimo ${maximumPicks} pronostici`), {
      isError: true,
    });
}

/** Multiplies figures of two decimals exactly, and rounds once, as the server does. */
export function product(figures: string[]): string {
  const scale = 100n ** BigInt(figures.length);
  const exact = figures.reduce((total, figure) => total * BigInt(Math.round(Number(figure) * 100)), 100n);
  return String(Number((exact + scale / 2n) / scale) / 100);
}
