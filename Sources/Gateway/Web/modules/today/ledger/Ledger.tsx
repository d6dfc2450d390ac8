import type { LedgerBalance } from "api-types";
import {
  Avatar,
  Button,
  Empty,
  formatMoney,
  isNegative,
  PagedList,
  Row,
  refreshQueries,
  Screen,
  Switch,
  t,
  unsigned,
  useLiveEvent,
  usePaged,
} from "kit";
import { useState } from "react";
import { CostSheet } from "./CostSheet";
import { History } from "./History";
import { Plans } from "./Plans";
import { Repayment } from "./Repayment";
import { nameOf } from "./wording";

export default function Ledger() {
  const [settling, setSettling] = useState<LedgerBalance>();
  const [isSplitting, setSplitting] = useState(false);
  const [wantsTotals, setWantsTotals] = useState(false);
  const balances = usePaged("GET /ledger/balances");
  const hasCurrencies = new Set(balances.data?.items.map(({ amount }) => amount.currency)).size > 1;
  const showsTotals = hasCurrencies && wantsTotals;
  const totals = usePaged("GET /ledger/totals", showsTotals && {});
  useLiveEvent("inbox", () => refreshQueries("/ledger"));
  const empty = (
    <Empty
      icon="check2-circle"
      title={t("All settled")}
      text={t("Split a dinner, the shopping or a subscription, and the debts show up here.")}
    />
  );

  return (
    <Screen title={t("Who owes whom")}>
      <Button kind="primary" icon="plus-lg" onClick={() => setSplitting(true)}>
        {t("Split a cost")}
      </Button>
      {hasCurrencies && (
        <Switch
          label={t("Add up the currencies")}
          hint={t("At today’s rates. Debts are settled in their own.")}
          checked={wantsTotals}
          onChange={setWantsTotals}
        />
      )}
      <PagedList query={showsTotals ? totals : balances} empty={empty}>
        {(balance) => (
          <Row
            key={`${balance.personId} ${balance.amount.currency}`}
            leading={<Avatar src={balance.person?.avatarUrl} name={balance.person?.name} />}
            title={nameOf(balance.person)}
            detail={balance.person?.email}
            value={
              <>
                <strong className={isNegative(balance.amount) ? "bad" : "good"}>
                  {formatMoney(unsigned(balance.amount))}
                </strong>
                <span className="small muted">
                  {isNegative(balance.amount) ? t("you owe") : t("owes you")}
                </span>
              </>
            }
            actions={
              !showsTotals && (
                <Button small onClick={() => setSettling(balance)}>
                  {t("Settle")}
                </Button>
              )
            }
          />
        )}
      </PagedList>
      <Plans />
      <History />
      {isSplitting && <CostSheet onClose={() => setSplitting(false)} />}
      {settling && <Repayment balance={settling} onClose={() => setSettling(undefined)} />}
    </Screen>
  );
}
