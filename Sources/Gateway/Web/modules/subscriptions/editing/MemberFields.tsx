import type { Friend, Subscription } from "api-types";
import {
  AskFriend,
  Button,
  Checkbox,
  Field,
  type FormValues,
  Loaded,
  largestPage,
  Sheet,
  Switch,
  t,
  toast,
  today,
  useLiveEvent,
  useQuery,
} from "kit";
import { useState } from "react";

export function readMembers(values: FormValues) {
  // Without the friends' list the form knows nothing of the members, and must leave them as they
  // are.
  if (!values.flag("hasMembers")) return {};
  const shares = (id: string) => (values.flag("byShares") ? values.number(`shares.${id}`) : 1);
  return {
    ownerShares: shares("owner"),
    members: values.all("member").map((userId) => ({ userId, shares: shares(userId) })),
    chargeMembersFrom: values.optional("chargeMembersFrom"),
    paymentLink: values.optional("paymentLink") ?? null,
  };
}

/** A sheet, so that the form behind it keeps what was typed. */
function AddFriend() {
  const [isOpen, setOpen] = useState(false);
  const title = t("Add a friend to split the cost");

  const done = () => {
    setOpen(false);
    toast(t("Asked. They appear here once they accept."));
  };

  return (
    <>
      <Button kind="quiet" icon="person-plus" onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && (
        <Sheet title={title} onClose={() => setOpen(false)}>
          <AskFriend onDone={done} />
        </Sheet>
      )}
    </>
  );
}

function PastCharges({ startDate }: { startDate: string }) {
  const [isOn, setOn] = useState(false);
  return (
    <>
      <Switch
        label={t("Count past charges")}
        hint={t("Otherwise members owe nothing for days before today.")}
        checked={isOn}
        onChange={setOn}
      />
      {isOn && (
        <Field
          key={startDate}
          name="chargeMembersFrom"
          type="date"
          label={t("Counted from")}
          defaultValue={startDate}
          max={today()}
          required
        />
      )}
    </>
  );
}

export function MemberFields({ old, startDate }: { old?: Subscription; startDate: string }) {
  const friends = useQuery("GET /ledger/people", { query: { limit: largestPage } });
  useLiveEvent("inbox", friends.reload);
  const members = old?.members ?? [];

  // A member who has moved out stays one until they are removed.
  const candidates = (people: Friend[]) => {
    const accounts = [
      ...people.filter(({ isGuest }) => !isGuest),
      ...members.map(({ person }) => person),
    ];
    return [...new Map(accounts.map((person) => [person.id, person])).values()];
  };

  const [isByShares, setByShares] = useState(
    members.some(({ shares }) => shares !== old?.owner.shares),
  );

  const shares = (id: string, name: string, value = 1) =>
    isByShares && (
      <Field
        name={`shares.${id}`}
        type="number"
        min={0}
        max={100}
        hideLabel
        label={t("Shares: {name}", { name })}
        defaultValue={value}
        required
      />
    );

  return (
    <Loaded query={friends}>
      {({ items }) =>
        candidates(items).length === 0 ? (
          <AddFriend />
        ) : (
          <>
            <input type="hidden" name="hasMembers" />
            {candidates(items).map(({ id, name, email }) => {
              const member = members.find(({ person }) => person.id === id);
              return (
                <div key={id} className={isByShares ? "with-shares" : undefined}>
                  <Checkbox
                    name="member"
                    value={id}
                    label={name}
                    hint={email}
                    defaultChecked={!!member}
                  />
                  {shares(id, name, member?.shares)}
                </div>
              );
            })}
            {isByShares && (
              <div className="with-shares">
                {t("You")}
                {shares("owner", t("You"), old?.owner.shares)}
              </div>
            )}
            <AddFriend />
            {startDate < today() && <PastCharges startDate={startDate} />}
            <Switch
              name="byShares"
              label={t("Split by shares")}
              checked={isByShares}
              onChange={setByShares}
            />
            <Field
              name="paymentLink"
              inputMode="url"
              label={t("Payment link")}
              hint={t("Where members can pay you back.")}
              defaultValue={old?.paymentLink ?? ""}
            />
          </>
        )
      }
    </Loaded>
  );
}
