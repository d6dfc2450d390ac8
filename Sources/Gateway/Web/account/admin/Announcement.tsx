import { api, Card, Field, Form, type FormValues, plural, Screen, TextArea, t, toast } from "kit";

async function send(values: FormValues) {
  const body = {
    title: values.text("title"),
    body: values.text("body"),
    italianTitle: values.optional("italianTitle"),
    italianBody: values.optional("italianBody"),
  };
  const { users } = await api("POST /admin/broadcasts", { body });
  toast(`${t("Sent to", "Inviato a")} ${plural(users, t("user", "utente"), t("users", "utenti"))}`);
}

export default function Announcement() {
  return (
    <Screen title={t("Announcement", "Annuncio")} back="/account">
      <Card>
        <Form reset submit={t("Send to everyone", "Invia a tutti")} onSubmit={send}>
          <Field name="title" label={t("Title", "Titolo")} required />
          <TextArea name="body" label={t("Message", "Messaggio")} required />
          <details>
            <summary>{t("In Italian", "In italiano")}</summary>
            <div className="stack">
              <Field name="italianTitle" label={t("Italian title", "Titolo italiano")} lang="it" />
              <TextArea name="italianBody" label={t("Italian message", "Messaggio italiano")} lang="it" />
            </div>
          </details>
        </Form>
      </Card>
    </Screen>
  );
}
