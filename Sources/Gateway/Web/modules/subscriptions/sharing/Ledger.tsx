import type { LedgerBalance, LedgerEntry, Money } from "api-types";
import {
  Avatar,
  api,
  Button,
  confirmAction,
  Empty,
  Field,
  Form,
  type FormValues,
  formatDate,
  formatMoney,
  PagedList,
  Row,
  randomKey,
  Screen,
  Section,
  Sheet,
  t,
  today,
  usePaged,
} from "kit";
import { useState } from "react";
import { MoneyFields, readMoney } from "../editing/fields";
import { nameOf } from "../wording";

const isOwed = ({ amount }: Money) => amount.startsWith("-");
const unsigned = (money: Money) => ({ ...money, amount: money.amount.replace("-", "") });

function Repayment({
  balance: { person, personId, amount, paymentLink },
  onClose,
}: {
  balance: LedgerBalance;
  onClose(): void;
}) {
  const [idempotencyKey] = useState(randomKey);
  const direction = isOwed(amount) ? "paid" : "received";
  const save = (values: FormValues) =>
    api("POST /ledger/repayments", {
      idempotencyKey,
      body: {
        personId,
        direction,
        amount: readMoney(values, "amount"),
        date: values.text("date"),
        note: values.optional("note"),
      },
    });
  const name = nameOf(person);
  return (
    <Sheet
      title={
        isOwed(amount) ? t(`You repay ${name}`, `Rimborsi ${name}`) : t(`${name} repays you`, `${name} ti rimborsa`)
      }
      onClose={onClose}
    >
      {isOwed(amount) && paymentLink && (
        <Button
          icon="box-arrow-up-right"
          to={paymentLink}
        >{`${t("Pay at", "Paga su")} ${paymentLink.split("/")[2]}`}</Button>
      )}
      <Form submit={t("Record the repayment", "Registra il rimborso")} onSubmit={save} onDone={onClose}>
        <MoneyFields name="amount" label={t("Amount", "Importo")} value={unsigned(amount)} />
        <div className="pair">
          <Field name="date" type="date" label={t("Date", "Data")} defaultValue={today()} max={today()} required />
          <Field name="note" label={t("Note", "Nota")} />
        </div>
      </Form>
    </Sheet>
  );
}

function Entry({ entry: { id, kind, text, person, date, amount, canDelete } }: { entry: LedgerEntry }) {
  const action = kind === "charge" ? t("Waive", "Condona") : t("Delete", "Elimina");
  const remove = async () => {
    if (await confirmAction({ title: `${action} ${formatMoney(unsigned(amount))}?`, action }))
      await api("DELETE /ledger/entries/{id}", { id });
  };
  const repayment = isOwed(amount) ? t("Repaid to you", "Rimborso ricevuto") : t("You repaid", "Rimborso pagato");
  return (
    <Row
      title={[kind === "repayment" && repayment, text].filter(Boolean).join(": ")}
      detail={`${nameOf(person)} · ${formatDate(date)}`}
      value={`${isOwed(amount) ? "−" : "+"}${formatMoney(unsigned(amount))}`}
      actions={canDelete && <Button small icon="trash" label={action} onClick={remove} />}
    />
  );
}

export default function Ledger() {
  const [settling, setSettling] = useState<LedgerBalance>();
  const entries = usePaged("GET /ledger/entries");
  const empty = (
    <Empty
      icon="check2-circle"
      title={t("All settled", "Tutto saldato")}
      text={t(
        "Each renewal of a shared subscription shows up here.",
        "Ogni rinnovo di un abbonamento condiviso compare qui.",
      )}
    />
  );
  return (
    <Screen title={t("Who owes whom", "Chi deve a chi")}>
      <PagedList query={usePaged("GET /ledger/balances")} empty={empty}>
        {(balance) => (
          <Row
            key={`${balance.personId} ${balance.amount.currency}`}
            leading={<Avatar src={balance.person?.avatarUrl} name={balance.person?.name} />}
            title={nameOf(balance.person)}
            detail={balance.person?.email}
            value={
              <>
                <strong className={isOwed(balance.amount) ? "bad" : "good"}>
                  {formatMoney(unsigned(balance.amount))}
                </strong>
                <span className="small muted">
                  {isOwed(balance.amount) ? t("you owe", "devi tu") : t("owes you", "ti deve")}
                </span>
              </>
            }
            actions={
              <Button small onClick={() => setSettling(balance)}>
                {t("Settle", "Salda")}
              </Button>
            }
          />
        )}
      </PagedList>
      {!!entries.data?.items.length && (
        <Section title={t("History", "Storico")}>
          <PagedList query={entries} empty={null}>
            {(entry) => <Entry key={entry.id} entry={entry} />}
          </PagedList>
        </Section>
      )}
      {settling && <Repayment balance={settling} onClose={() => setSettling(undefined)} />}
    </Screen>
  );
}
