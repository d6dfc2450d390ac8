import {
  api,
  Button,
  Card,
  CopyField,
  Empty,
  Field,
  Form,
  type FormValues,
  formatAgo,
  formatDate,
  PagedList,
  Row,
  Screen,
  t,
  usePaged,
} from "kit";
import { useState } from "react";

export default function Invitations() {
  const invitations = usePaged("GET /admin/invitations");
  const [link, setLink] = useState<string | null>();

  const invite = async (values: FormValues) => {
    const body = { email: values.optional("email") };
    const invitation = await api("POST /admin/invitations", { body });
    setLink(invitation.url);
  };

  return (
    <Screen title={t("Invitations")} back="/account">
      <Card>
        <Form inline reset submit={t("Invite")} onSubmit={invite}>
          <Field
            name="email"
            type="email"
            hideLabel
            label={t("E-mail")}
            placeholder={t("E-mail (optional)")}
          />
        </Form>
        {link && <CopyField label={t("Invitation link")} value={link} />}
      </Card>
      <PagedList
        query={invitations}
        empty={
          <Empty
            icon="envelope-plus"
            title={t("No invitations")}
            text={t("Each link lets one person register.")}
          />
        }
      >
        {({ id, email, usedAt, expiresAt }) => (
          <Row
            key={id}
            icon={usedAt ? "check-lg" : "envelope"}
            title={email ?? t("Link")}
            detail={
              usedAt
                ? t("Used {when}", { when: formatAgo(usedAt) })
                : t("Valid until {date}", { date: formatDate(expiresAt) })
            }
            actions={
              !usedAt && (
                <Button small onClick={() => api("DELETE /admin/invitations/{id}", { id })}>
                  {t("Withdraw")}
                </Button>
              )
            }
          />
        )}
      </PagedList>
    </Screen>
  );
}
