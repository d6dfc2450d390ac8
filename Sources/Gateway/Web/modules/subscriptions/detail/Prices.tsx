import type { Subscription } from "api-types";
import {
  api,
  Button,
  Field,
  Form,
  type FormValues,
  formatDate,
  formatMoney,
  List,
  MoneyFields,
  Row,
  readMoney,
  Section,
  Sheet,
  t,
  today,
} from "kit";
import { useState } from "react";
import { PeriodFields, readPeriod } from "../editing/fields";
import { periodText } from "../wording";

export function Prices({ subscription }: { subscription: Subscription }) {
  const { id, isOwner, priceChanges } = subscription;
  const [isChanging, setChanging] = useState(false);
  const close = () => setChanging(false);

  const change = (values: FormValues) =>
    api("PATCH /subscriptions/{id}", {
      id,
      body: {
        cost: readMoney(values, "cost"),
        period: readPeriod(values),
        costFrom: values.text("costFrom"),
      },
    });

  const drop = (from: string) =>
    api("PATCH /subscriptions/{id}", {
      id,
      body: { priceChanges: priceChanges.filter((other) => other.from !== from) },
    });

  const since = (day: string) => t("from {date}", { date: formatDate(day) });
  const title = t("Change the price");

  return (
    <Section
      title={t("Prices")}
      action={
        isOwner && (
          <Button small onClick={() => setChanging(true)}>
            {title}
          </Button>
        )
      }
    >
      <List>
        {[...priceChanges].reverse().map(({ from, cost, period }) => (
          <Row
            key={from}
            title={`${formatMoney(cost)} ${period ? periodText(period) : ""}`}
            detail={since(from)}
            actions={
              isOwner && (
                <Button
                  small
                  icon="trash"
                  label={t("Delete this price")}
                  onClick={() => drop(from)}
                />
              )
            }
          />
        ))}
        <Row title={formatMoney(subscription.initialCost)} detail={since(subscription.startDate)} />
      </List>
      {isChanging && (
        <Sheet title={title} onClose={close}>
          <Form submit={t("Save")} onSubmit={change} onDone={close}>
            <MoneyFields name="cost" label={t("New cost")} value={subscription.cost} />
            <PeriodFields value={subscription.period} />
            <Field
              name="costFrom"
              type="date"
              label={t("From")}
              hint={t("Choose the start date to correct the first price.")}
              defaultValue={subscription.nextRenewal?.date ?? today()}
              required
            />
          </Form>
        </Sheet>
      )}
    </Section>
  );
}
