import {
  AmountField,
  api,
  Button,
  Card,
  Empty,
  Form,
  formatDateTime,
  hasStatus,
  httpStatus,
  List,
  navigate,
  Row,
  randomKey,
  refreshQueries,
  Screen,
  Stat,
  signInPath,
  t,
  toast,
  useQuery,
  useStore,
  useUser,
} from "kit";
import { useRef } from "react";
import { useLiveFootball } from "../parts/live";
import { Balances } from "./Balances";
import {
  type DraftPick,
  draftPicks,
  draftStake,
  formatFigure,
  multiplyExactly,
  oddsOf,
  signs,
  takesPicks,
  togglePick,
} from "./draft";
import { oddsSource, PlayMoneyNote } from "./OddsButtons";
import { PlacedTickets } from "./PlacedTickets";

const validStake = /^\d{1,5}(\.\d{1,2})?$/;

/** The draft's picks, at the latest odds. */
function useCurrentPicks(): DraftPick[] {
  const picks = useStore(draftPicks);
  const ids = picks.map(({ match }) => match.id).sort();
  const matches = useQuery("GET /football/matches", ids.length > 0 && { query: { ids } });
  const latest = matches.data?.items;
  return picks.map(({ match, outcome }) => ({
    match: latest?.find(({ id }) => id === match.id) ?? match,
    outcome,
  }));
}

function PickRow({ pick }: { pick: DraftPick }) {
  const { match, outcome } = pick;
  const title = `${match.home.name} – ${match.away.name}`;
  return (
    <Row
      to={`/football/matches/${match.id}`}
      leading={<strong className="row-icon">{signs[outcome]}</strong>}
      title={title}
      detail={
        takesPicks(match) ? (
          `${formatDateTime(match.kickOff)} · ${oddsSource(match.odds?.bookmaker)}`
        ) : (
          <span className="bad">{t("Closed. Remove it to go on.")}</span>
        )
      }
      value={<strong>{formatFigure(oddsOf(pick))}</strong>}
      actions={
        <Button
          small
          icon="x-lg"
          label={t("Remove {title}", { title })}
          onClick={() => togglePick(match, outcome)}
        />
      }
    />
  );
}

function Draft({ picks }: { picks: DraftPick[] }) {
  const user = useUser();
  const stake = useStore(draftStake);
  const odds = picks.map(oddsOf);
  const body = {
    stake,
    picks: picks.map((pick) => ({
      matchId: pick.match.id,
      outcome: pick.outcome,
      odds: oddsOf(pick),
    })),
  };
  // Sending the same ticket again, after a lost answer, must not place it twice.
  const attempt = useRef({ body: "", key: "" });

  const place = async () => {
    if (!user) return navigate(signInPath());
    if (attempt.current.body !== JSON.stringify(body)) {
      attempt.current = { body: JSON.stringify(body), key: randomKey() };
    }
    try {
      await api("POST /football/tickets", { body, idempotencyKey: attempt.current.key });
    } catch (error) {
      if (!hasStatus(error, httpStatus.conflict)) throw error;
      await refreshQueries("/football");
      throw new Error(t("The odds or the matches have changed. Look again before you place it."));
    }
    draftPicks.set([]);
    toast(t("Ticket placed"));
  };

  return (
    <>
      <List>
        {picks.map((pick) => (
          <PickRow key={pick.match.id} pick={pick} />
        ))}
      </List>
      <Card>
        <Form
          submit={user ? t("Place the ticket") : t("Sign in to place it")}
          onSubmit={place}
          actions={<Button onClick={() => draftPicks.set([])}>{t("Clear")}</Button>}
        >
          <AmountField
            name="stake"
            label={t("Stake")}
            defaultValue={draftStake.get()}
            required
            onChange={(number) => draftStake.set(number)}
          />
          <div className="stats" aria-live="polite">
            <Stat label={t("Total odds")} value={formatFigure(multiplyExactly(odds))} />
            <Stat
              label={t("Possible win")}
              value={validStake.test(stake) ? formatFigure(multiplyExactly([stake, ...odds])) : "–"}
            />
          </div>
        </Form>
      </Card>
    </>
  );
}

export default function Ticket() {
  const picks = useCurrentPicks();
  const user = useUser();
  useLiveFootball();

  return (
    <Screen title={t("Ticket")}>
      <PlayMoneyNote />
      {picks.length > 0 ? (
        <Draft picks={picks} />
      ) : (
        <Empty icon="ticket-perforated" title={t("No picks yet")}>
          <Button kind="primary" to="/football/odds">
            {t("See the odds")}
          </Button>
        </Empty>
      )}
      {user && <Balances />}
      {user && <PlacedTickets />}
    </Screen>
  );
}
