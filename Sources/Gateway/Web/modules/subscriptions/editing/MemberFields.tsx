import type { Subscription } from "api-types";
import { Checkbox, Field, type FormValues, Link, Loaded, Switch, t, useQuery } from "kit";
import { useState } from "react";

export function readMembers(values: FormValues) {
  // Without the friends' list the form knows nothing of the members, and must leave them as they are.
  if (!values.flag("hasMembers")) return {};
  const shares = (id: string) => (values.flag("byShares") ? values.number(`shares.${id}`) : 1);
  return {
    ownerShares: shares("owner"),
    members: values.all("member").map((userId) => ({ userId, shares: shares(userId) })),
    paymentLink: values.optional("paymentLink") ?? null,
  };
}

export function MemberFields({ old }: { old?: Subscription }) {
  const friends = useQuery("GET /friends", { query: { limit: 200 } });
  const members = old?.members ?? [];
  const [isByShares, setByShares] = useState(members.some(({ shares }) => shares !== old?.owner.shares));
  const shares = (id: string, name: string, value = 1) =>
    isByShares && (
      <Field
        name={`shares.${id}`}
        type="number"
        min={0}
        max={100}
        hideLabel
        label={`${t("Shares", "Quote")}: ${name}`}
        defaultValue={value}
        required
      />
    );
  return (
    <Loaded query={friends}>
      {({ items }) =>
        items.length === 0 ? (
          <Link to="/subscriptions/friends">
            {t("Add a friend to split the cost", "Aggiungi un amico per dividere il costo")}
          </Link>
        ) : (
          <>
            <input type="hidden" name="hasMembers" />
            {items.map(({ id, name, email }) => {
              const member = members.find(({ person }) => person.id === id);
              return (
                <div key={id} className={isByShares ? "subscriptions-member" : undefined}>
                  <Checkbox name="member" value={id} label={name} hint={email} defaultChecked={!!member} />
                  {shares(id, name, member?.shares)}
                </div>
              );
            })}
            {isByShares && (
              <div className="subscriptions-member">
                {t("You", "Tu")}
                {shares("owner", t("You", "Tu"), old?.owner.shares)}
              </div>
            )}
            <Switch
              name="byShares"
              label={t("Split by shares", "Dividi per quote")}
              checked={isByShares}
              onChange={setByShares}
            />
            <Field
              name="paymentLink"
              inputMode="url"
              label={t("Payment link", "Link di pagamento")}
              hint={t("Where members can pay you back.", "Dove i membri possono rimborsarti.")}
              defaultValue={old?.paymentLink ?? ""}
            />
          </>
        )
      }
    </Loaded>
  );
}
