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

function Proposal({ proposal: { subscription, charges, isCertain, isKnown } }: { proposal: SubscriptionProposal }) {
  const [addedId, setAddedId] = useState<string>();
  const prices = [subscription.cost, ...(subscription.priceChanges ?? []).slice(-1).map(({ cost }) => cost)];
  const add = async (values: FormValues) => {
    const body = {
      ...subscription,
      name: values.text("name"),
      period: isCertain ? subscription.period : readPeriod(values),
    };
    setAddedId((await api("POST /subscriptions", { body })).id);
  };
  return (
    <Card>
      <div className="cluster">
        <strong className="grow">{subscription.name}</strong>
        {isKnown && <Badge tone="good">{t("Already yours", "Già presente")}</Badge>}
        {!isCertain && <Badge tone="warn">{t("Check the period", "Controlla il periodo")}</Badge>}
        {subscription.endDate && <Badge>{t("Stopped", "Interrotto")}</Badge>}
      </div>
      <p>{`${prices.map(formatMoney).join(" → ")} ${periodText(subscription.period)}`}</p>
      <details>
        <summary>{plural(charges.length, t("charge", "addebito"), t("charges", "addebiti"))}</summary>
        <Facts
          facts={charges.map(({ date, cost, text }, index) => [
            `${index + 1}. ${formatDate(date)}`,
            `${formatMoney(cost)} · ${text}`,
          ])}
        />
      </details>
      {addedId ? (
        <Button icon="check-lg" to={`/subscriptions/${addedId}`}>
          {t("Added", "Aggiunto")}
        </Button>
      ) : (
        <Form inline={isCertain} submit={t("Add", "Aggiungi")} onSubmit={add}>
          <Field name="name" hideLabel label={t("Name", "Nome")} defaultValue={subscription.name} required />
          {!isCertain && <PeriodFields value={subscription.period} />}
        </Form>
      )}
    </Card>
  );
}

export function Proposals({ scan }: { scan: SubscriptionScan }) {
  const { firstPayment, lastPayment, assumptions } = scan;
  const summary = [
    plural(scan.paymentCount, t("payment read", "pagamento letto"), t("payments read", "pagamenti letti")),
    firstPayment && lastPayment && `${formatDate(firstPayment)} – ${formatDate(lastPayment)}`,
    scan.paymentTotals.map(formatMoney).join(" + "),
    assumptions.includes("home-currency") && t("taken to be in your own currency", "considerati nella tua valuta"),
    assumptions.includes("positive-payments") &&
      t("positive amounts taken as payments", "importi positivi considerati pagamenti"),
  ];
  return (
    <>
      <Notice>{joinFacts(...summary)}</Notice>
      {scan.proposals.length === 0 && (
        <Empty icon="search" title={t("Nothing repeats in it", "Nessun addebito ricorrente")} />
      )}
      <div className="columns">
        {scan.proposals.map((proposal) => (
          <Proposal key={JSON.stringify(proposal.subscription)} proposal={proposal} />
        ))}
      </div>
      {scan.skippedCount > 0 && (
        <details open={scan.paymentCount === 0}>
          <summary>
            {plural(scan.skippedCount, t("entry skipped", "voce saltata"), t("entries skipped", "voci saltate"))}
          </summary>
          <List>
            {scan.skipped.map((row) => (
              <Row key={JSON.stringify(row)} title={`${row.place} ${row.label}`} detail={row.message} />
            ))}
          </List>
        </details>
      )}
    </>
  );
}
