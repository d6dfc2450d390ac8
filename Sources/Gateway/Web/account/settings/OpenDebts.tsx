import { Button, formatMoney, isNegative, largestPage, Notice, t, unsigned, useQuery } from "kit";

/** For someone who is about to leave. */
export function OpenDebts() {
  const balances =
    useQuery("GET /ledger/balances", { query: { limit: largestPage } }).data?.items ?? [];
  const debts = balances.flatMap(({ person, amount }) => {
    if (!person) return [];
    const sum = formatMoney(unsigned(amount));
    return isNegative(amount)
      ? t("you owe {name} {sum}", { name: person.name, sum })
      : t("{name} owes you {sum}", { name: person.name, sum });
  });
  if (debts.length === 0) return null;

  return (
    <Notice
      tone="warn"
      action={
        <Button small to="/ledger">
          {t("Settle")}
        </Button>
      }
    >
      {t("Debts are still open: {debts}.", { debts: debts.join("; ") })}{" "}
      {t("Other accounts keep them, without your name.")}
    </Notice>
  );
}
