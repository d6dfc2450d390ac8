import type { Friend, FriendRequest } from "api-types";
import {
  AskFriend,
  Avatar,
  api,
  Button,
  confirmAction,
  Empty,
  List,
  largestPage,
  PagedList,
  Row,
  Screen,
  Section,
  t,
  usePaged,
  useQuery,
} from "kit";
import { Guests } from "./Guests";

function Requests({ title, direction }: { title: string; direction: FriendRequest["direction"] }) {
  const requests =
    useQuery("GET /friend-requests", { query: { direction, limit: largestPage } }).data?.items ??
    [];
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
                  <Button
                    small
                    kind="primary"
                    onClick={() => api("POST /friend-requests/{id}/accept", { id })}
                  >
                    {t("Accept")}
                  </Button>
                )}
                <Button small onClick={() => api("DELETE /friend-requests/{id}", { id })}>
                  {isReceived ? t("Reject") : t("Withdraw")}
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
  const title = t("Remove {name}?", { name });
  const text = t("You stop sharing subscriptions. Open debts stay.");
  const isConfirmed = await confirmAction({ title, text, action: t("Remove") });
  if (isConfirmed) await api("DELETE /friends/{id}", { id });
}

export default function Friends() {
  const empty = (
    <Empty
      icon="people"
      title={t("No friends yet")}
      text={t("Friends and housemates can split costs with you.")}
    />
  );
  return (
    <Screen title={t("Friends")}>
      <AskFriend />
      <Requests title={t("Received requests")} direction="received" />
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
                label={t("Remove {name}", { name: friend.name })}
                onClick={() => remove(friend)}
              />
            }
          />
        )}
      </PagedList>
      <Requests title={t("Sent requests")} direction="sent" />
      <Guests />
    </Screen>
  );
}
