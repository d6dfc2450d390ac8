import type { FootballMatch, FootballOutcome } from "api-types";
import { formats, plural, savedStore, toast } from "kit";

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

export const takesPicks = (match: FootballMatch) =>
  match.takesPicks && Date.parse(match.kickOff) > Date.now();
export const oddsOf = ({ match, outcome }: DraftPick) => match.odds?.[outcome] ?? "1";
export const formatFigure = (figure: string) =>
  Number(figure).toLocaleString(formats.numberLocale, { minimumFractionDigits: 2 });

/** A new pick replaces the match's old one, and the same one again removes it. */
export function togglePick(match: FootballMatch, outcome: FootballOutcome) {
  const picks = draftPicks.get();
  const others = picks.filter((pick) => pick.match.id !== match.id);
  const isPicked = picks.some((pick) => pick.match.id === match.id && pick.outcome === outcome);
  if (isPicked) return draftPicks.set(others);
  if (others.length < maximumPicks) return draftPicks.set([...others, { match, outcome }]);
  const refusal = plural(
    maximumPicks,
    "A ticket holds {count} pick at most",
    "A ticket holds {count} picks at most",
  );
  toast(refusal, { isError: true });
}

/** Multiplies figures of two decimals exactly, and rounds once, as the server does. */
export function multiplyExactly(figures: string[]): string {
  const hundredths = figures.map((figure) => BigInt(Math.round(Number(figure) * 100)));
  const scale = 100n ** BigInt(figures.length);
  const exact = hundredths.reduce((total, factor) => total * factor, 100n);
  const roundedHundredths = (exact + scale / 2n) / scale;
  return String(Number(roundedHundredths) / 100);
}
