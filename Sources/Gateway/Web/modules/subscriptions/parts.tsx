import type { CalendarRenewal, Money } from "api-types";
import { Button, formatDate, formatDayFromNow, formatMoney, Row, t } from "kit";

export function Monogram({ name, color }: { name: string; color: string }) {
  return (
    <span className="subscriptions-monogram" style={{ borderColor: color, background: `${color}26` }} aria-hidden>
      {[...name][0]?.toUpperCase()}
    </span>
  );
}

export function ofTotal(share: Money, total: Money) {
  return share.amount === total.amount ? undefined : `${t("of", "su")} ${formatMoney(total)}`;
}

export function Share({ share, cost }: { share: Money; cost: Money }) {
  return (
    <>
      <strong>{formatMoney(share)}</strong>
      <span className="small muted">{ofTotal(share, cost)}</span>
    </>
  );
}

export function RenewalRow({ renewal }: { renewal: CalendarRenewal }) {
  return (
    <Row
      to={`/subscriptions/${renewal.subscriptionId}`}
      leading={<Monogram name={renewal.name} color={renewal.color} />}
      title={renewal.name}
      detail={`${formatDayFromNow(renewal.date)} · ${formatDate(renewal.date)}`}
      value={<Share share={renewal.share} cost={renewal.cost} />}
    />
  );
}

export function AddButton() {
  return (
    <Button
      kind="primary"
      icon="plus-lg"
      label={t("Add a subscription", "Aggiungi un abbonamento")}
      to="/subscriptions/new"
    />
  );
}

export function WaysIn() {
  return (
    <div className="cluster center">
      <Button icon="bank" to="/subscriptions/find">
        {t("Find in a statement", "Cerca nell’estratto conto")}
      </Button>
      <Button icon="box-arrow-in-down" to="/subscriptions/import">
        {t("Import from Wallos", "Importa da Wallos")}
      </Button>
    </div>
  );
}
