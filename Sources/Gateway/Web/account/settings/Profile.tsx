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
  languages,
  nativeName,
  Screen,
  Select,
  supportedValues,
  t,
  toast,
  useUser,
} from "kit";
import { RegionSelect } from "./RegionSelect";

async function save(values: FormValues) {
  const body = {
    firstName: values.text("firstName"),
    lastName: values.text("lastName"),
    username: values.text("username"),
    language: values.text("language"),
    region: values.optional("region") ?? null,
    timeZone: values.text("timeZone"),
    homeCurrency: values.text("homeCurrency"),
  };
  currentUser.set(await api("PATCH /me", { body }));
  toast(t("Saved"));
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
    <Screen title={t("Profile")} back="/account">
      <Card>
        <div className="cluster profile-picture">
          <Avatar src={user.avatarUrl} name={user.firstName} />
          <FileButton
            icon="camera"
            accept="image/jpeg,image/png,image/webp,image/gif"
            onFile={setPicture}
          >
            {t("Choose a picture")}
          </FileButton>
          {user.avatarUrl && (
            <Button icon="trash" label={t("Remove the picture")} onClick={removePicture} />
          )}
        </div>
        <Form submit={t("Save")} onSubmit={save}>
          <div className="pair">
            <Field
              name="firstName"
              label={t("First name")}
              defaultValue={user.firstName}
              required
            />
            <Field name="lastName" label={t("Last name")} defaultValue={user.lastName} required />
          </div>
          <Field
            name="username"
            label={t("Username")}
            hint={t("Others see only this and your picture.")}
            defaultValue={user.username}
            autoCapitalize="none"
            required
          />
          <div className="pair">
            <Select
              name="language"
              label={t("Language")}
              defaultValue={user.language}
              options={languages.map((name) => [name, nativeName(name)])}
            />
            <CurrencySelect
              name="homeCurrency"
              label={t("Currency")}
              defaultValue={user.homeCurrency}
            />
          </div>
          <RegionSelect region={user.region} />
          <Select
            name="timeZone"
            label={t("Time zone")}
            defaultValue={user.timeZone}
            options={zones.map((zone) => [zone, zone.replaceAll("_", " ")])}
          />
        </Form>
      </Card>
    </Screen>
  );
}
