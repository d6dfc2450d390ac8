import type { Money, SubscriptionOverview } from "api-types";
import {
  api,
  Button,
  Card,
  Form,
  formatMoney,
  isNegative,
  MoneyFields,
  Progress,
  readMoney,
  Sheet,
  t,
  unsigned,
} from "kit";
import { useState } from "react";

function BudgetLeft({ budget, left }: { budget: Money; left: Money }) {
  const sum = formatMoney(unsigned(left));
  const whole = formatMoney(budget);
  return isNegative(left) ? (
    <span className="bad">{t("{sum} over your budget of {whole}", { sum, whole })}</span>
  ) : (
    <span>{t("{sum} left of your budget of {whole}", { sum, whole })}</span>
  );
}

export function Budget({
  overview: { budget, budgetLeft, monthly },
}: {
  overview: SubscriptionOverview;
}) {
  const [isEditing, setEditing] = useState(false);
  const title = t("Monthly budget");
  const close = () => setEditing(false);
  const set = (amount: Money | null) =>
    api("PUT /subscriptions/budget", { body: { monthly: amount } });

  return (
    <>
      {budget && budgetLeft ? (
        <Card>
          <div className="cluster spread">
            <BudgetLeft budget={budget} left={budgetLeft} />
            <Button small icon="pencil" label={title} onClick={() => setEditing(true)} />
          </div>
          <Progress
            label={title}
            value={Number(monthly.share.amount)}
            max={Number(budget.amount)}
          />
        </Card>
      ) : (
        <Button kind="quiet" icon="piggy-bank" onClick={() => setEditing(true)}>
          {t("Set a monthly budget")}
        </Button>
      )}
      {isEditing && (
        <Sheet title={title} onClose={close}>
          <Form
            submit={t("Save")}
            actions={budget && <Button onClick={() => set(null).then(close)}>{t("Remove")}</Button>}
            onSubmit={(values) => set(readMoney(values, "monthly"))}
            onDone={close}
          >
            <MoneyFields name="monthly" label={t("Amount")} value={budget} />
          </Form>
        </Sheet>
      )}
    </>
  );
}
