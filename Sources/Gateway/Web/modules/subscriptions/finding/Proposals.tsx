import type { SubscriptionProposal, SubscriptionScan } from "api-types";
import {
  api,
  Badge,
  Button,
  Card,
  Empty,
  Facts,
  Field,
  Form,
  type FormValues,
  formatDate,
  formatMoney,
  joinFacts,
  List,
  Notice,
  plural,
  Row,
  t,
} from "kit";
import { useState } from "react";
import { PeriodFields, readPeriod } from "../editing/fields";
import { periodText } from "../wording";

function Proposal({
  proposal: { subscription, charges, isCertain, isKnown },
}: {
  proposal: SubscriptionProposal;
}) {
  const [addedId, setAddedId] = useState<string>();
  const prices = [
    subscription.cost,
    ...(subscription.priceChanges ?? []).slice(-1).map(({ cost }) => cost),
  ];

  const add = async (values: FormValues) => {
    const body = {
      ...subscription,
      name: values.text("name"),
      period: isCertain ? subscription.period : readPeriod(values),
    };
    const added = await api("POST /subscriptions", { body });
    setAddedId(added.id);
  };

  return (
    <Card>
      <div className="cluster">
        <strong className="grow">{subscription.name}</strong>
        {isKnown && <Badge tone="good">{t("Already yours")}</Badge>}
        {!isCertain && <Badge tone="warn">{t("Check the period")}</Badge>}
        {subscription.endDate && <Badge>{t("Stopped")}</Badge>}
      </div>
      <p>{`${prices.map(formatMoney).join(" → ")} ${periodText(subscription.period)}`}</p>
      <details>
        <summary>{plural(charges.length, "{count} charge", "{count} charges")}</summary>
        <Facts
          facts={charges.map(({ date, cost, text }, index) => [
            `${index + 1}. ${formatDate(date)}`,
            `${formatMoney(cost)} · ${text}`,
          ])}
        />
      </details>
      {addedId ? (
        <Button icon="check-lg" to={`/subscriptions/${addedId}`}>
          {t("Added")}
        </Button>
      ) : (
        <Form inline={isCertain} submit={t("Add")} onSubmit={add}>
          <Field
            name="name"
            hideLabel
            label={t("Name")}
            defaultValue={subscription.name}
            required
          />
          {!isCertain && <PeriodFields value={subscription.period} />}
        </Form>
      )}
    </Card>
  );
}

export function Proposals({ scan }: { scan: SubscriptionScan }) {
  const { firstPayment, lastPayment, assumptions } = scan;
  const summary = [
    plural(scan.paymentCount, "{count} payment read", "{count} payments read"),
    firstPayment && lastPayment && `${formatDate(firstPayment)} – ${formatDate(lastPayment)}`,
    scan.paymentTotals.map(formatMoney).join(" + "),
    assumptions.includes("home-currency") && t("taken to be in your own currency"),
    assumptions.includes("positive-payments") && t("positive amounts taken as payments"),
    assumptions.includes("recent-dates") && t("no year named, so taken to be recent"),
  ];
  return (
    <>
      <Notice>{joinFacts(...summary)}</Notice>
      {scan.proposals.length === 0 && <Empty icon="search" title={t("Nothing repeats in it")} />}
      <div className="columns">
        {scan.proposals.map((proposal) => (
          <Proposal key={JSON.stringify(proposal.subscription)} proposal={proposal} />
        ))}
      </div>
      {scan.skippedCount > 0 && (
        <details open={scan.paymentCount === 0}>
          <summary>
            {plural(scan.skippedCount, "{count} entry skipped", "{count} entries skipped")}
          </summary>
          <List>
            {scan.skipped.map((row) => (
              <Row
                key={JSON.stringify(row)}
                title={`${row.place} ${row.label}`}
                detail={row.message}
              />
            ))}
          </List>
        </details>
      )}
    </>
  );
}
