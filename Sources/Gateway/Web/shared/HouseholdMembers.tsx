import type { PublicProfile } from "api-types";
import {
  Avatar,
  api,
  Button,
  Card,
  CopyField,
  confirmAction,
  formatDate,
  List,
  Loaded,
  Row,
  Section,
  t,
  useLiveEvent,
  useQuery,
  useUser,
} from "kit";
import { useState } from "react";

export function HouseholdMembers() {
  const me = useUser()?.id;
  const household = useQuery("GET /household");
  const [link, setLink] = useState<string | null>();
  useLiveEvent("household", household.reload);
  const verb = (member: PublicProfile) => (member.id === me ? t("Leave") : t("Remove"));

  const remove = async (member: PublicProfile) => {
    const text = t(
      "The pantry stays with the household. Each person keeps their own lists of products.",
    );
    const isConfirmed = await confirmAction({
      title: member.name ?? member.username,
      text,
      action: verb(member),
    });
    if (isConfirmed) await api("DELETE /household/members/{userId}", { userId: member.id });
  };

  const makeLink = async () => {
    const invitation = await api("POST /household/invitations");
    setLink(invitation.url);
  };

  /** Anyone may leave, and the member who has been there longest may remove the others. */
  const mayRemove = (member: PublicProfile, members: PublicProfile[]) => {
    if (members.length < 2) return false;
    return member.id === me || members[0]?.id === me;
  };

  const invite = (
    <Button kind="quiet" small icon="person-plus" onClick={makeLink}>
      {t("Invite")}
    </Button>
  );

  return (
    <Loaded query={household}>
      {({ members, invitations }) => (
        <Section title={t("Members")} action={invite}>
          {link && (
            <Card>
              <CopyField label={t("Send this link. It lets one person in.")} value={link} />
            </Card>
          )}
          <List>
            {members.map((member) => (
              <Row
                key={member.id}
                leading={<Avatar src={member.avatarUrl} name={member.name ?? member.username} />}
                title={member.name ?? member.username}
                actions={
                  mayRemove(member, members) && (
                    <Button small onClick={() => remove(member)}>
                      {verb(member)}
                    </Button>
                  )
                }
              />
            ))}
            {invitations.map(({ id, expiresAt }) => (
              <Row
                key={id}
                icon="envelope"
                title={t("Invitation")}
                detail={t("Until {date}", { date: formatDate(expiresAt) })}
                actions={
                  <Button small onClick={() => api("DELETE /household/invitations/{id}", { id })}>
                    {t("Withdraw")}
                  </Button>
                }
              />
            ))}
          </List>
        </Section>
      )}
    </Loaded>
  );
}
