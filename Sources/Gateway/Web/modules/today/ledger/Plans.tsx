import type { NewRepayment, PlannedRepayment, SettlementPlan } from "api-types";
import {
  api,
  Button,
  formatMoney,
  List,
  Notice,
  Row,
  Section,
  t,
  toast,
  useQuery,
  useUser,
} from "kit";
import { useGuests } from "./Guests";

/** The user's own repayments are recorded from their balances, and other accounts record theirs. */
function asGuest(
  { fromId, toId, amount }: PlannedRepayment,
  guests: string[],
): NewRepayment | undefined {
  if (guests.includes(fromId)) {
    return { guestId: fromId, personId: toId, direction: "paid", amount };
  }
  if (guests.includes(toId)) {
    return { guestId: toId, personId: fromId, direction: "received", amount };
  }
  return undefined;
}

async function record(body: NewRepayment) {
  const { id } = await api("POST /ledger/repayments", { body });
  toast(t("Repayment recorded"), { undo: () => api("DELETE /ledger/entries/{id}", { id }) });
}

function Plan({ plan: { currency, repayments, openDebts } }: { plan: SettlementPlan }) {
  const me = useUser()?.id;
  const guests = useGuests().map(({ id }) => id);
  const isSimpler = repayments.length < openDebts;
  const isOwn = ({ fromId, toId }: PlannedRepayment) => fromId === me || toId === me;
  const shown = isSimpler ? repayments : repayments.filter((repayment) => !isOwn(repayment));
  if (!isSimpler && shown.length === 0) return null;
  const simplify = (
    <Button small onClick={() => api("POST /ledger/simplifications", { body: { currency } })}>
      {t("Simplify")}
    </Button>
  );

  return (
    <Section title={isSimpler ? t("Fewest repayments") : t("Among the others")}>
      {isSimpler && (
        <Notice action={simplify}>
          {t("Repayments: {number} instead of {openDebts}. Nobody’s total changes.", {
            number: repayments.length,
            openDebts,
          })}
        </Notice>
      )}
      {shown.length > 0 && (
        <List>
          {shown.map((repayment) => {
            const { fromId, fromName, toId, toName, amount } = repayment;
            const payer = fromId === me ? t("You") : fromName;
            const payee = toId === me ? t("You") : toName;
            const title = `${payer} → ${payee}`;
            const body = !isSimpler && asGuest(repayment, guests);
            const repaid = t("Repaid");

            return (
              <Row
                key={`${fromId} ${toId}`}
                title={title}
                value={formatMoney(amount)}
                actions={
                  body && (
                    <Button small label={`${repaid}: ${title}`} onClick={() => record(body)}>
                      {repaid}
                    </Button>
                  )
                }
              />
            );
          })}
        </List>
      )}
    </Section>
  );
}

export function Plans() {
  const plans = useQuery("GET /ledger/plans").data?.items ?? [];
  return (
    <>
      {plans.map((plan) => (
        <Plan key={plan.currency} plan={plan} />
      ))}
    </>
  );
}
