import type { PublicProfile } from "api-types";
import {
  Avatar,
  api,
  Button,
  Card,
  CopyField,
  confirmAction,
  Field,
  Form,
  formatDate,
  List,
  Loaded,
  Row,
  Screen,
  Section,
  t,
  toast,
  useQuery,
  useUser,
} from "kit";
import { useState } from "react";
import { useLivePantry } from "../shared";

export default function Household() {
  const me = useUser()?.id;
  const household = useQuery("GET /pantry/household");
  const [link, setLink] = useState<string | null>();
  useLivePantry();
  const verb = (member: PublicProfile) => (member.id === me ? t("Leave", "Esci") : t("Remove", "Rimuovi"));
  const remove = async (member: PublicProfile) => {
    const text = t("The stock and the list stay with the household.", "Le scorte e la lista restano alla casa.");
    if (await confirmAction({ title: member.username, text, action: verb(member) }))
      await api("DELETE /pantry/members/{userId}", { userId: member.id });
  };
  const invite = (
    <Button
      kind="quiet"
      small
      icon="person-plus"
      onClick={async () => setLink((await api("POST /pantry/invitations")).url)}
    >
      {t("Invite", "Invita")}
    </Button>
  );
  return (
    <Screen title={t("Household", "Casa")} back="/pantry">
      <Loaded query={household}>
        {({ members, invitations, warningDays }) => (
          <>
            <Section title={t("Members", "Membri")} action={invite}>
              {link && (
                <Card>
                  <CopyField
                    label={t("Send this link. It lets one person in.", "Invia questo link. Vale per una persona.")}
                    value={link}
                  />
                </Card>
              )}
              <List>
                {members.map((member) => (
                  <Row
                    key={member.id}
                    leading={<Avatar src={member.avatarUrl} name={member.username} />}
                    title={member.username}
                    actions={
                      members.length > 1 &&
                      (member.id === me || members[0]?.id === me) && (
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
                    title={t("Invitation", "Invito")}
                    detail={`${t("Until", "Fino al")} ${formatDate(expiresAt)}`}
                    actions={
                      <Button small onClick={() => api("DELETE /pantry/invitations/{id}", { id })}>
                        {t("Withdraw", "Ritira")}
                      </Button>
                    }
                  />
                ))}
              </List>
            </Section>
            <Card>
              <Form
                submit={t("Save", "Salva")}
                onSubmit={(values) =>
                  api("PATCH /pantry/household", { body: { warningDays: values.number("warningDays") } })
                }
                onDone={() => toast(t("Saved", "Salvato"))}
              >
                <Field
                  name="warningDays"
                  type="number"
                  min={0}
                  max={365}
                  required
                  label={t("Days of warning before a date", "Giorni di preavviso prima della scadenza")}
                  defaultValue={warningDays}
                />
              </Form>
            </Card>
          </>
        )}
      </Loaded>
      <List>
        <Row icon="bookshelf" title={t("Pantries and categories", "Dispense e categorie")} to="/pantry/shelves" />
        <Row icon="box-seam" title={t("Known products", "Prodotti noti")} to="/pantry/products" />
        <Row icon="arrow-down-up" title={t("Import and export", "Importa ed esporta")} to="/pantry/import" />
      </List>
    </Screen>
  );
}
