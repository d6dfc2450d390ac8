import type { LedgerEntry } from "api-types";
import {
  api,
  Button,
  confirmAction,
  formatDate,
  formatMoney,
  isNegative,
  PagedList,
  Row,
  Section,
  t,
  unsigned,
  usePaged,
} from "kit";
import { nameOf } from "./wording";

function titleOf({ kind, text, amount }: LedgerEntry, guest?: string): string {
  if (kind === "transfer") return t("Debts simplified");
  if (kind !== "repayment") return text ?? "";
  const own = isNegative(amount) ? t("Repaid to you") : t("You repaid");
  return [guest ? t("Repayment") : own, text].filter(Boolean).join(": ");
}

async function remove({ id, kind, text, amount, costId }: LedgerEntry) {
  const action = t("Delete");
  if (costId) {
    const everyone = t("It is taken back for everyone who shares it.");
    const isConfirmed = await confirmAction({
      title: `${action} “${text}”?`,
      text: everyone,
      action,
    });
    if (isConfirmed) await api("DELETE /ledger/costs/{id}", { id: costId });
    return;
  }

  const verb = kind === "charge" ? t("Waive") : action;
  const title =
    kind === "transfer"
      ? t("Undo the whole simplification?")
      : `${verb} ${formatMoney(unsigned(amount))}?`;
  const isConfirmed = await confirmAction({ title, action: verb });
  if (isConfirmed) await api("DELETE /ledger/entries/{id}", { id });
}

/** The user's own entries, or those of one of their guests. */
export function History({ guestId }: { guestId?: string }) {
  const entries = usePaged("GET /ledger/entries", { query: { guestId } });
  if (!entries.data?.items.length) return null;
  return (
    <Section title={t("History")}>
      <PagedList query={entries} empty={null}>
        {(entry) => (
          <Row
            key={entry.id}
            title={titleOf(entry, guestId)}
            detail={`${nameOf(entry.person)} · ${formatDate(entry.date)}`}
            value={`${isNegative(entry.amount) ? "−" : "+"}${formatMoney(unsigned(entry.amount))}`}
            actions={
              entry.canDelete && (
                <Button
                  small
                  icon="trash"
                  label={entry.subscriptionId ? t("Waive") : t("Delete")}
                  onClick={() => remove(entry)}
                />
              )
            }
          />
        )}
      </PagedList>
    </Section>
  );
}
