import type { Friend, Subscription } from "api-types";
import { Avatar, api, Button, confirmAction, formatMoney, Link, List, Row, Section, t } from "kit";

export function Members({
  subscription: { id, owner, members, isOwner },
}: {
  subscription: Subscription;
}) {
  const remove = async (friend: Friend) => {
    const title = t("Remove {name}?", { name: friend.name });
    const isConfirmed = await confirmAction({
      title,
      text: t("Open debts stay."),
      action: t("Remove"),
    });
    if (!isConfirmed) return;
    const others = members.filter(({ person }) => person.id !== friend.id);
    await api("PATCH /subscriptions/{id}", {
      id,
      body: { members: others.map(({ person }) => ({ userId: person.id })) },
    });
  };

  return (
    <Section title={t("Members")} action={<Link to="/ledger">{t("Who owes whom")}</Link>}>
      <List>
        {[owner, ...members].map(({ person, share, nextShare }, index) => (
          <Row
            key={person.id}
            leading={<Avatar src={person.avatarUrl} name={person.name} />}
            title={index === 0 ? `${person.name} · ${t("owner")}` : person.name}
            detail={person.email}
            value={formatMoney(nextShare ?? share)}
            actions={
              isOwner &&
              index > 0 && (
                <Button
                  small
                  icon="x-lg"
                  label={t("Remove {name}", { name: person.name })}
                  onClick={() => remove(person)}
                />
              )
            }
          />
        ))}
      </List>
    </Section>
  );
}
