import type { Language } from "api-types";
import {
  Avatar,
  api,
  Button,
  Card,
  CurrencySelect,
  currentUser,
  Field,
  FileButton,
  Form,
  type FormValues,
  Screen,
  Select,
  supportedValues,
  t,
  toast,
  useUser,
} from "kit";

async function save(values: FormValues) {
  const body = {
    firstName: values.text("firstName"),
    lastName: values.text("lastName"),
    username: values.text("username"),
    language: values.text("language") as Language,
    timeZone: values.text("timeZone"),
    homeCurrency: values.text("homeCurrency"),
  };
  currentUser.set(await api("PATCH /me", { body }));
  toast(t("Saved", "Salvato"));
}

const setPicture = async (body: File) => currentUser.set(await api("PUT /me/avatar", { body }));

async function removePicture() {
  await api("DELETE /me/avatar");
  currentUser.set(await api("GET /me"));
}

export default function Profile() {
  const user = useUser();
  if (!user) return null;
  const zones = [...new Set([user.timeZone, "UTC", ...supportedValues("timeZone")])].sort();
  return (
    <Screen title={t("Profile", "Profilo")} back="/account">
      <Card>
        <div className="cluster profile-picture">
          <Avatar src={user.avatarUrl} name={user.firstName} />
          <FileButton icon="camera" accept="image/jpeg,image/png,image/webp,image/gif" onFile={setPicture}>
            {t("Choose a picture", "Scegli una foto")}
          </FileButton>
          {user.avatarUrl && (
            <Button icon="trash" label={t("Remove the picture", "Rimuovi la foto")} onClick={removePicture} />
          )}
        </div>
        <Form submit={t("Save", "Salva")} onSubmit={save}>
          <div className="pair">
            <Field name="firstName" label={t("First name", "Nome")} defaultValue={user.firstName} required />
            <Field name="lastName" label={t("Last name", "Cognome")} defaultValue={user.lastName} required />
          </div>
          <Field
            name="username"
            label={t("Username", "Nome utente")}
            hint={t("Others see only this and your picture.", "Gli altri vedono solo questo e la tua foto.")}
            defaultValue={user.username}
            autoCapitalize="none"
            required
          />
          <div className="pair">
            <Select
              name="language"
              label={t("Language", "Lingua")}
              defaultValue={user.language}
              options={[
                ["en", "English"],
                ["it", "Italiano"],
              ]}
            />
            <CurrencySelect name="homeCurrency" label={t("Currency", "Valuta")} defaultValue={user.homeCurrency} />
          </div>
          <Select
            name="timeZone"
            label={t("Time zone", "Fuso orario")}
            defaultValue={user.timeZone}
            options={zones.map((zone) => [zone, zone.replaceAll("_", " ")])}
          />
        </Form>
      </Card>
    </Screen>
  );
}
