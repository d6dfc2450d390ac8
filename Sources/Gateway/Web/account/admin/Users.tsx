import type { User } from "api-types";
import {
  Avatar,
  api,
  Badge,
  Button,
  CopyField,
  confirmAction,
  Empty,
  Facts,
  formatDate,
  PagedList,
  Row,
  Screen,
  SearchField,
  Sheet,
  Switch,
  t,
  tAs,
  usePaged,
  useSearchParam,
} from "kit";
import { useState } from "react";

function badgeOf({ isDisabled, isAdmin }: { isDisabled: boolean; isAdmin: boolean }) {
  if (isDisabled) return <Badge tone="bad">{t("Disabled")}</Badge>;
  if (isAdmin) return <Badge tone="accent">{tAs("short for administrator", "Admin")}</Badge>;
  return undefined;
}

function UserSheet({ user, onClose }: { user: User; onClose(): void }) {
  const { id } = user;
  const [link, setLink] = useState<string>();

  const makeResetLink = async () => {
    const { url } = await api("POST /admin/users/{id}/reset-link", { id });
    setLink(url);
  };

  const remove = async () => {
    const question = {
      title: t("Delete {email}?", { email: user.email }),
      text: t("All their data is erased for good."),
      action: t("Delete"),
    };
    if (await confirmAction(question)) await api("DELETE /admin/users/{id}", { id });
  };

  return (
    <Sheet title={`${user.firstName} ${user.lastName}`} onClose={onClose}>
      <Facts
        facts={[
          [t("E-mail"), user.email],
          [t("Username"), user.username],
          [t("Registered"), formatDate(user.createdAt)],
        ]}
      />
      <Switch
        label={t("Administrator")}
        checked={user.isAdmin}
        onChange={(isAdmin) => api("PATCH /admin/users/{id}", { id, body: { isAdmin } })}
      />
      <Switch
        label={t("Disabled")}
        checked={user.isDisabled}
        onChange={(isDisabled) => api("PATCH /admin/users/{id}", { id, body: { isDisabled } })}
      />
      {link ? (
        <CopyField label={t("Password reset link")} value={link} />
      ) : (
        <Button icon="key" onClick={makeResetLink}>
          {t("Make a password reset link")}
        </Button>
      )}
      <Button kind="danger" icon="trash" onClick={remove}>
        {t("Delete account")}
      </Button>
    </Sheet>
  );
}

export default function Users() {
  const [q, setQ] = useSearchParam("q");
  const [openId, setOpenId] = useState<string>();
  const users = usePaged("GET /admin/users", { query: { q } });
  const open = users.data?.items.find((user) => user.id === openId);

  return (
    <Screen title={t("Users")} back="/account">
      <SearchField label={t("Search users")} value={q} onChange={setQ} />
      <PagedList query={users} empty={<Empty icon="people" title={t("Nobody matches")} />}>
        {(user) => (
          <Row
            key={user.id}
            leading={<Avatar src={user.avatarUrl} name={user.firstName} />}
            title={`${user.firstName} ${user.lastName}`}
            detail={user.email}
            value={badgeOf(user)}
            onClick={() => setOpenId(user.id)}
          />
        )}
      </PagedList>
      {open && <UserSheet user={open} onClose={() => setOpenId(undefined)} />}
    </Screen>
  );
}
