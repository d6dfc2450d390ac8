import type { NewSubscription, Subscription } from "api-types";
import { api, goBack, Loaded, Screen, t, useParam, useQuery } from "kit";
import { SubscriptionForm } from "./SubscriptionForm";

export default function Edit() {
  const id = useParam("id");

  const save = async (old: Subscription, { cost, period, ...rest }: NewSubscription) => {
    // Sending today's cost again would undo a price change that starts tomorrow.
    const isSameCost =
      Number(cost.amount) === Number(old.cost.amount) && cost.currency === old.cost.currency;
    const isSamePeriod = period.every === old.period.every && period.unit === old.period.unit;
    await api("PATCH /subscriptions/{id}", {
      id,
      body: {
        ...rest,
        cost: isSameCost ? undefined : cost,
        period: isSamePeriod ? undefined : period,
      },
    });
    goBack(`/subscriptions/${id}`);
  };

  return (
    <Screen title={t("Edit subscription")} back={`/subscriptions/${id}`}>
      <Loaded query={useQuery("GET /subscriptions/{id}", { id })}>
        {(old) => (
          <SubscriptionForm
            key={JSON.stringify(old)}
            old={old}
            onSave={(body) => save(old, body)}
          />
        )}
      </Loaded>
    </Screen>
  );
}
