import {
  Avatar,
  api,
  Button,
  type Destination,
  endSession,
  List,
  navigate,
  type Option,
  Row,
  Screen,
  Section,
  Tabs,
  type Theme,
  t,
  theme,
  toast,
  useQuery,
  useStore,
  useUser,
  VerificationNotice,
} from "kit";
import { useInstalledModules, useModules } from "shared/modules";

const notifications: Destination[] = [
  { path: "/account/channels", title: t("Channels"), icon: "send" },
  { path: "/account/notifications", title: t("What and when"), icon: "moon" },
  { path: "/glance", title: t("At a glance"), icon: "smartwatch" },
];
const access: Destination[] = [
  { path: "/account/security", title: t("Password and sign-in"), icon: "shield-lock" },
  { path: "/account/devices", title: t("Devices"), icon: "phone" },
  { path: "/account/tokens", title: t("API tokens"), icon: "braces" },
  { path: "/account/data", title: t("Your data"), icon: "archive" },
];
const administration: Destination[] = [
  { path: "/admin/users", title: t("Users"), icon: "people" },
  { path: "/admin/invitations", title: t("Invitations"), icon: "envelope-plus" },
  { path: "/admin/announcement", title: t("Announcement"), icon: "megaphone" },
  { path: "/admin/jobs", title: t("Failing jobs"), icon: "gear" },
];
const themes: Option<Theme>[] = [
  ["system", t("Automatic")],
  ["light", t("Light")],
  ["dark", t("Dark")],
];

function Group({ title, destinations }: { title: string; destinations: Destination[] }) {
  if (destinations.length === 0) return null;
  return (
    <Section title={title}>
      <List>
        {destinations.map(({ path, title, icon }) => (
          <Row key={path} to={path} title={title} icon={icon} />
        ))}
      </List>
    </Section>
  );
}

/** This device forgets the user even when the server cannot be told. */
async function signOut() {
  await api("POST /auth/logout").catch(() =>
    toast(t("Signed out here only. End the session under Devices later.")),
  );
  navigate("/sign-in");
  endSession();
}

export default function Account() {
  const user = useUser();
  const modules = useModules();
  const installed = useInstalledModules();
  const version = useQuery("GET /status").data?.version;
  const chosenTheme = useStore(theme);
  if (!user) return null;

  return (
    <Screen title={t("Account")}>
      <List>
        <Row
          to="/account/profile"
          leading={<Avatar src={user.avatarUrl} name={user.firstName} />}
          title={`${user.firstName} ${user.lastName}`}
          detail={user.email}
        />
        <Row to="/account/modules" icon="grid" title={t("Modules and start page")} />
        <Row to="/household" icon="house-heart" title={t("Household")} />
      </List>
      <VerificationNotice />
      <Group title={t("Staying informed")} destinations={notifications} />
      {modules.map(({ name, title, settings = [] }) => (
        <Group key={name} title={title} destinations={settings} />
      ))}
      <Group title={t("Access and data")} destinations={access} />
      {user.isAdmin && (
        <Group
          title={t("Administration")}
          destinations={[
            ...administration,
            ...installed.flatMap((module) => module.adminSettings ?? []),
          ]}
        />
      )}
      <Section title={t("Appearance")}>
        <Tabs label={t("Appearance")} options={themes} value={chosenTheme} onChange={theme.set} />
      </Section>
      <Button icon="box-arrow-right" onClick={signOut}>
        {t("Sign out")}
      </Button>
      <p className="auth-footer">Magpie {version}</p>
    </Screen>
  );
}
