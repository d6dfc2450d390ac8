import type { Friend, FriendRequest } from "api-types";
import {
  Avatar,
  api,
  Button,
  confirmAction,
  Empty,
  Field,
  Form,
  List,
  PagedList,
  Row,
  Screen,
  Section,
  t,
  usePaged,
  useQuery,
  VerificationNotice,
} from "kit";

function Requests({ title, direction }: { title: string; direction: FriendRequest["direction"] }) {
  const requests = useQuery("GET /friend-requests", { query: { direction, limit: 200 } }).data?.items ?? [];
  if (requests.length === 0) return null;
  const isReceived = direction === "received";
  return (
    <Section title={title}>
      <List>
        {requests.map(({ id, name, email }) => (
          <Row
            key={id}
            title={name ?? email}
            detail={name && email}
            actions={
              <>
                {isReceived && (
                  <Button small kind="primary" onClick={() => api("POST /friend-requests/{id}/accept", { id })}>
                    {t("Accept", "Accetta")}
                  </Button>
                )}
                <Button small onClick={() => api("DELETE /friend-requests/{id}", { id })}>
                  {isReceived ? t("Reject", "Rifiuta") : t("Withdraw", "Ritira")}
                </Button>
              </>
            }
          />
        ))}
      </List>
    </Section>
  );
}

async function remove({ id, name }: Friend) {
  const title = t(`Remove ${name}?`, `Rimuovere ${name}?`);
  const text = t(
    "You stop sharing subscriptions. Open debts stay.",
    "Non condividerete più abbonamenti. I debiti aperti restano.",
  );
  if (await confirmAction({ title, text, action: t("Remove", "Rimuovi") })) await api("DELETE /friends/{id}", { id });
}

export default function Friends() {
  const label = t("A friend’s e-mail address", "L’e-mail di un amico");
  const empty = (
    <Empty
      icon="people"
      title={t("No friends yet", "Ancora nessun amico")}
      text={t("Friends can split a subscription with you.", "Gli amici possono dividere un abbonamento con te.")}
    />
  );
  return (
    <Screen title={t("Friends", "Amici")}>
      <VerificationNotice
        purpose={t("to send and get friend requests", "per inviare e ricevere richieste di amicizia")}
      />
      <Form
        inline
        reset
        submit={t("Ask", "Chiedi")}
        onSubmit={(values) => api("POST /friend-requests", { body: { email: values.text("email") } })}
      >
        <Field name="email" type="email" hideLabel label={label} placeholder={label} required />
      </Form>
      <Requests title={t("Received requests", "Richieste ricevute")} direction="received" />
      <PagedList query={usePaged("GET /friends")} empty={empty}>
        {(friend) => (
          <Row
            key={friend.id}
            leading={<Avatar src={friend.avatarUrl} name={friend.name} />}
            title={friend.name}
            detail={friend.email}
            actions={
              <Button
                small
                icon="person-dash"
                label={`${t("Remove", "Rimuovi")} ${friend.name}`}
                onClick={() => remove(friend)}
              />
            }
          />
        )}
      </PagedList>
      <Requests title={t("Sent requests", "Richieste inviate")} direction="sent" />
    </Screen>
  );
}
