import type { CalendarRenewal, Money, Subscription } from "api-types";
import { Badge, Button, formatDate, formatDayFromNow, formatMoney, Row, t, today } from "kit";
import { statuses } from "./wording";

export function Monogram({
  name,
  color,
  logo,
}: {
  name: string;
  color: string;
  logo?: string | null;
}) {
  if (logo) return <img className="subscriptions-monogram" src={logo} alt="" />;
  return (
    <span
      className="subscriptions-monogram"
      style={{ borderColor: color, background: `${color}26` }}
      aria-hidden
    >
      {[...name][0]?.toUpperCase()}
    </span>
  );
}

export function ofTotal(share: Money, total: Money) {
  return share.amount === total.amount
    ? undefined
    : t("your share of {amount}", { amount: formatMoney(total) });
}

export function Share({ share, cost }: { share: Money; cost: Money }) {
  return (
    <>
      <strong>{formatMoney(share)}</strong>
      <span className="small muted">{ofTotal(share, cost)}</span>
    </>
  );
}

/** What is special about it just now. */
export function StatusBadges({
  subscription: { status, trialEnd, endDate, cancelBy, nextPayment },
}: {
  subscription: Subscription;
}) {
  const short = (day: string) => formatDate(day, { day: "numeric", month: "short" });
  const isRunning = status !== "ended";
  const marks = [
    status === "trial" && trialEnd
      ? t("Trial until {date}", { date: short(trialEnd) })
      : statuses[status],
    isRunning && endDate && t("Ends {date}", { date: short(endDate) }),
    cancelBy && t("Cancel by {date}", { date: short(cancelBy) }),
    nextPayment && nextPayment.date <= today() && t("To pay"),
  ];

  return (
    <>
      {marks.map(
        (mark) =>
          mark && (
            <Badge key={mark} tone={isRunning ? "warn" : "neutral"}>
              {mark}
            </Badge>
          ),
      )}
    </>
  );
}

export function RenewalRow({ renewal }: { renewal: CalendarRenewal }) {
  return (
    <Row
      to={`/subscriptions/${renewal.subscriptionId}`}
      leading={<Monogram name={renewal.name} color={renewal.color} logo={renewal.logo} />}
      title={
        <>
          {renewal.name} {renewal.endsTrial && <Badge tone="warn">{t("Trial ends")}</Badge>}
        </>
      }
      detail={`${formatDayFromNow(renewal.date)} · ${formatDate(renewal.date)}`}
      value={<Share share={renewal.share} cost={renewal.cost} />}
    />
  );
}

export function AddButton() {
  return (
    <Button kind="primary" icon="plus-lg" label={t("Add a subscription")} to="/subscriptions/new" />
  );
}

export function ImportButtons() {
  return (
    <div className="cluster center">
      <Button icon="bank" to="/subscriptions/find">
        {t("Find in a statement")}
      </Button>
      <Button icon="box-arrow-in-down" to="/subscriptions/import">
        {t("Import from Wallos")}
      </Button>
    </div>
  );
}
