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
  const invite = async (values: FormValues) =>
    setLink((await api("POST /admin/invitations", { body: { email: values.optional("email") } })).url);
  return (
    <Screen title={t("Invitations", "Inviti")} back="/account">
      <Card>
        <Form inline reset submit={t("Invite", "Invita")} onSubmit={invite}>
          <Field
            name="email"
            type="email"
            hideLabel
            label="E-mail"
            placeholder={t("E-mail (optional)", "E-mail (facoltativa)")}
          />
        </Form>
        {link && <CopyField label={t("Invitation link", "Link di invito")} value={link} />}
      </Card>
      <PagedList
        query={invitations}
        empty={
          <Empty
            icon="envelope-plus"
            title={t("No invitations", "Nessun invito")}
            text={t("Each link lets one person register.", "Ogni link permette a una persona di registrarsi.")}
          />
        }
      >
        {({ id, email, usedAt, expiresAt }) => (
          <Row
            key={id}
            icon={usedAt ? "check-lg" : "envelope"}
            title={email ?? t("Link", "Link")}
            detail={
              usedAt
                ? `${t("Used", "Usato")} ${formatAgo(usedAt)}`
                : `${t("Valid until", "Valido fino al")} ${formatDate(expiresAt)}`
            }
            actions={
              !usedAt && (
                <Button small onClick={() => api("DELETE /admin/invitations/{id}", { id })}>
                  {t("Withdraw", "Ritira")}
                </Button>
              )
            }
          />
        )}
      </PagedList>
    </Screen>
  );
}
