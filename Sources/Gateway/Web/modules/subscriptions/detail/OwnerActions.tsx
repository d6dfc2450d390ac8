import type { Subscription, SubscriptionUpdate } from "api-types";
import { addDays, api, Button, confirmAction, formatDate, t, toast } from "kit";

export function OwnerActions({
  subscription: { id, name, nextPayment, earliestEnd, endDate, status },
}: {
  subscription: Subscription;
}) {
  const change = (body: SubscriptionUpdate) => api("PATCH /subscriptions/{id}", { id, body });

  const markPaid = async (day: string) => {
    await change({ paidThrough: day });
    toast(t("Marked as paid"), { undo: () => change({ paidThrough: addDays(day, -1) }) });
  };

  const cancel = async (day: string) => {
    const text = t(
      "Nothing is charged from {date} on. Magpie does not tell the provider: cancel there too.",
      {
        date: formatDate(day),
      },
    );
    const title = t("Cancel {name}?", { name });
    const isConfirmed = await confirmAction({ title, text, action: t("End it") });
    if (isConfirmed) await change({ endDate: day });
  };

  return (
    <>
      {nextPayment && (
        <Button small icon="check2" onClick={() => markPaid(nextPayment.date)}>
          {t("Mark {date} paid", { date: formatDate(nextPayment.date) })}
        </Button>
      )}
      {earliestEnd && (
        <Button small icon="x-circle" onClick={() => cancel(earliestEnd)}>
          {t("Cancel subscription")}
        </Button>
      )}
      {endDate && status !== "ended" && (
        <Button small onClick={() => change({ endDate: null })}>
          {t("Keep it after all")}
        </Button>
      )}
    </>
  );
}
