import type { Subscription } from "api-types";
import {
  api,
  Button,
  Card,
  confirmAction,
  Facts,
  formatDate,
  formatDayFromNow,
  formatMoney,
  Link,
  Loaded,
  navigate,
  perform,
  Screen,
  Section,
  Select,
  Stat,
  t,
  tAs,
  useParam,
  useQuery,
} from "kit";
import { reminderOptions } from "../editing/fields";
import { StatusBadges } from "../parts";
import { lengthText, periodText, planText } from "../wording";
import { Members } from "./Members";
import { OwnerActions } from "./OwnerActions";
import { Pauses } from "./Pauses";
import { Prices } from "./Prices";
import { PriceWatch } from "./PriceWatch";
import { Thread } from "./Thread";

function Terms({ subscription }: { subscription: Subscription }) {
  const date = (day?: string | null) => day && formatDate(day);

  const remind = (days: string) =>
    api("PUT /subscriptions/{id}/reminder", {
      id: subscription.id,
      body: { days: days ? Number(days) : null },
    });

  return (
    <Section title={t("Details")}>
      <Card>
        <Facts
          facts={[
            [t("Plan"), planText(subscription.plan)],
            [t("Category"), subscription.category.name],
            [t("Start date"), date(subscription.startDate)],
            [t("Trial ends"), date(subscription.trialEnd)],
            [t("End date"), date(subscription.endDate)],
            [
              tAs("time needed to cancel", "Notice"),
              subscription.notice && lengthText(subscription.notice),
            ],
            [t("Cancel by"), date(subscription.cancelBy)],
            [t("Payment"), subscription.payment === "manual" ? t("Manual") : t("Automatic")],
            [t("Card"), subscription.cardDigits && `•••• ${subscription.cardDigits}`],
            [
              t("Website"),
              subscription.url && <Link to={subscription.url}>{subscription.url}</Link>,
            ],
          ]}
        />
        {subscription.notes && <p className="prose">{subscription.notes}</p>}
        <Select
          label={t("Your reminder")}
          options={reminderOptions(subscription.reminderDays)}
          value={subscription.reminderDays ?? ""}
          onChange={({ target: { value } }) => perform(() => remind(value))}
        />
      </Card>
    </Section>
  );
}

function Costs({ subscription }: { subscription: Subscription }) {
  const { nextRenewal, figures, lifetimeCost } = subscription;
  const { share, cost, period } = figures ?? subscription;
  const isShared = subscription.members.length > 0;
  const ofWhole = t("of {amount}", { amount: formatMoney(cost) });
  const howOften = periodText(period);

  return (
    <div className="card subscriptions-figures">
      <Stat
        label={isShared ? t("Your share") : t("Cost")}
        value={formatMoney(share)}
        detail={isShared ? `${ofWhole} ${howOften}` : howOften}
      />
      {figures && period.unit !== "once" && (
        <Stat label={t("A year")} value={formatMoney(figures.yearly.share)} />
      )}
      {nextRenewal && (
        <Stat
          label={t("Next renewal")}
          value={formatDayFromNow(nextRenewal.date)}
          detail={formatDate(nextRenewal.date)}
        />
      )}
      <Stat label={t("Total so far")} value={lifetimeCost.map(formatMoney).join(" + ") || "—"} />
    </div>
  );
}

function Details({ subscription }: { subscription: Subscription }) {
  const { id, name, isOwner } = subscription;
  const action = isOwner ? t("Delete") : t("Leave");

  const deleteOrLeave = async () => {
    const title = isOwner ? t("Delete {name}?", { name }) : t("Leave {name}?", { name });
    const isConfirmed = await confirmAction({ title, action, text: t("Open debts stay.") });
    if (!isConfirmed) return;
    if (isOwner) await api("DELETE /subscriptions/{id}", { id });
    else await api("POST /subscriptions/{id}/leave", { id });
    navigate("/subscriptions/all", { replace: true });
  };

  const isShared = subscription.members.length > 0;

  return (
    <>
      <Costs subscription={subscription} />
      <div className="cluster">
        <StatusBadges subscription={subscription} />
        <span className="grow" />
        {isOwner && <OwnerActions subscription={subscription} />}
      </div>
      <div className="columns">
        <Terms subscription={subscription} />
        {isShared && <Members subscription={subscription} />}
        <Prices subscription={subscription} />
        <PriceWatch subscription={subscription} />
        <Pauses subscription={subscription} />
        {isShared && <Thread subscription={subscription} />}
      </div>
      <div className="cluster center">
        <Button kind="danger" onClick={deleteOrLeave}>
          {action}
        </Button>
      </div>
    </>
  );
}

export default function SubscriptionScreen() {
  const id = useParam("id");
  const query = useQuery("GET /subscriptions/{id}", { id });
  const edit = query.data?.isOwner && (
    <Button icon="pencil" label={t("Edit")} to={`/subscriptions/${id}/edit`} />
  );
  return (
    <Screen title={query.data?.name ?? t("Subscription")} back="/subscriptions/all" actions={edit}>
      <Loaded query={query}>{(subscription) => <Details subscription={subscription} />}</Loaded>
    </Screen>
  );
}
