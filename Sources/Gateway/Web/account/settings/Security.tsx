import {
  api,
  Button,
  currentUser,
  Field,
  Form,
  type FormValues,
  List,
  Row,
  Screen,
  Section,
  Sheet,
  t,
  tAs,
  toast,
  useQuery,
  useUser,
  VerificationNotice,
} from "kit";
import { useState } from "react";
import { NewPassword } from "../auth/NewPassword";
import { leaveForProvider, providerIcon, useProviders } from "../auth/providers";
import { CurrentPassword, currentPassword } from "./CurrentPassword";

async function changePassword(values: FormValues) {
  await api("PUT /me/password", {
    body: { currentPassword: currentPassword(values), newPassword: values.raw("newPassword") },
  });
  currentUser.set(await api("GET /me"));
  toast(t("Password changed. Other devices are signed out."));
}

async function changeEmail(values: FormValues) {
  const email = values.text("email");
  const user = await api("PUT /me/email", {
    body: { currentPassword: currentPassword(values), email },
  });
  currentUser.set(user);
  const isDone = user.email.toLowerCase() === email.toLowerCase();
  toast(isDone ? t("Address changed") : t("Open the link sent to {email}", { email }));
}

function Providers() {
  const providers = useProviders();
  const identities = useQuery("GET /me/identities").data?.items;
  const unlinked = providers.filter(
    ({ id }) => !identities?.some((identity) => identity.provider === id),
  );
  if (!identities || identities.length + providers.length === 0) return null;

  return (
    <Section title={t("Other ways to sign in")}>
      <List>
        {identities.map(({ id, provider, email }) => (
          <Row
            key={id}
            icon={providerIcon(provider)}
            title={providers.find((each) => each.id === provider)?.name ?? provider}
            detail={email}
            actions={
              <Button small onClick={() => api("DELETE /me/identities/{id}", { id })}>
                {t("Unlink")}
              </Button>
            }
          />
        ))}
        {unlinked.map(({ id, name }) => (
          <Row
            key={id}
            icon={providerIcon(id)}
            title={name}
            actions={
              <Button
                small
                onClick={() => leaveForProvider(id, { next: "/account/security", isLinking: true })}
              >
                {tAs("verb", "Link")}
              </Button>
            }
          />
        ))}
      </List>
    </Section>
  );
}

export default function Security() {
  const user = useUser();
  const [editing, setEditing] = useState<"password" | "email">();
  const close = () => setEditing(undefined);
  const passwordTitle = user?.hasPassword ? t("Change password") : t("Set a password");
  const emailTitle = t("Change e-mail address");

  return (
    <Screen title={t("Password and sign-in")} back="/account">
      <VerificationNotice />
      <List>
        <Row icon="key" title={passwordTitle} onClick={() => setEditing("password")} />
        <Row
          icon="envelope"
          title={emailTitle}
          detail={user?.email}
          onClick={() => setEditing("email")}
        />
      </List>
      <Providers />
      {editing === "password" && (
        <Sheet title={passwordTitle} onClose={close}>
          <Form submit={t("Save")} onSubmit={changePassword} onDone={close}>
            <CurrentPassword />
            <NewPassword name="newPassword" label={t("New password")} />
          </Form>
        </Sheet>
      )}
      {editing === "email" && (
        <Sheet title={emailTitle} onClose={close}>
          <Form submit={t("Save")} onSubmit={changeEmail} onDone={close}>
            <Field
              name="email"
              type="email"
              label={t("New address")}
              autoComplete="email"
              required
            />
            <CurrentPassword />
          </Form>
        </Sheet>
      )}
    </Screen>
  );
}
