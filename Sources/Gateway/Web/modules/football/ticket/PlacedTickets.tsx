import type { FootballMatch, FootballPick, FootballTicket } from "api-types";
import {
  api,
  Badge,
  Button,
  confirmAction,
  formatDateTime,
  joinFacts,
  List,
  Loaded,
  MorePages,
  Row,
  Section,
  type Tone,
  t,
  tAs,
  usePaged,
} from "kit";
import { isUnderWay, MatchStatus, scoreText } from "../parts/MatchRow";
import { formatFigure, signs } from "./draft";

const statuses: Partial<Record<FootballTicket["status"], [string, Tone]>> = {
  open: [tAs("ticket not yet decided", "Open"), "accent"],
  won: [tAs("ticket", "Won"), "good"],
  lost: [tAs("ticket", "Lost"), "bad"],
  void: [t("Void"), "neutral"],
};

function Status({ status }: { status: FootballTicket["status"] }) {
  const [word, tone] = statuses[status] ?? [status];
  return <Badge tone={tone}>{word}</Badge>;
}

function PickDetail({ pick, match }: { pick: FootballPick; match?: FootballMatch }) {
  if (pick.score) return <>{t("{score} after 90 minutes", { score: scoreText(pick.score) })}</>;
  if (!match?.score || !isUnderWay(match)) return <>{formatDateTime(pick.kickOff)}</>;
  return (
    <>
      <strong>{scoreText(match.score)}</strong> <MatchStatus match={match} />
    </>
  );
}

function Placed({
  ticket: { id, picks, stake, totalOdds, possibleWin, payout, status, placedAt },
}: {
  ticket: FootballTicket;
}) {
  const ids = picks.filter((pick) => pick.status === "open").map((pick) => pick.matchId);
  const openMatches = usePaged("GET /football/matches", ids.length > 0 && { query: { ids } });
  const matches = openMatches.data?.items;

  const remove = async () => {
    const isConfirmed = await confirmAction({
      title: t("Delete this ticket?"),
      text: t("Your balance stays as it is."),
      action: t("Delete"),
    });
    if (isConfirmed) await api("DELETE /football/tickets/{id}", { id });
  };

  return (
    <List>
      <Row
        title={
          <>
            {formatDateTime(placedAt)} <Status status={status} />
          </>
        }
        detail={joinFacts(
          `${formatFigure(stake)} × ${formatFigure(totalOdds)}`,
          payout
            ? t("returned {amount}", { amount: formatFigure(payout) })
            : t("could win {amount}", { amount: formatFigure(possibleWin) }),
        )}
        actions={<Button small icon="trash" label={t("Delete")} onClick={remove} />}
      />
      {picks.map((pick) => (
        <Row
          key={pick.matchId}
          to={`/football/matches/${pick.matchId}`}
          leading={<strong className="row-icon">{signs[pick.outcome]}</strong>}
          title={`${pick.home} – ${pick.away}`}
          detail={
            <PickDetail pick={pick} match={matches?.find((match) => match.id === pick.matchId)} />
          }
          value={
            <>
              {formatFigure(pick.odds)}
              {pick.status !== "open" && <Status status={pick.status} />}
            </>
          }
        />
      ))}
    </List>
  );
}

export function PlacedTickets() {
  const tickets = usePaged("GET /football/tickets");
  if (tickets.data?.items.length === 0) return null;
  return (
    <Section title={t("Placed")}>
      <Loaded query={tickets}>
        {({ items }) => items.map((ticket) => <Placed key={ticket.id} ticket={ticket} />)}
      </Loaded>
      <MorePages query={tickets} />
    </Section>
  );
}
