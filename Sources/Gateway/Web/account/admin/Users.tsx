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
  usePaged,
  useSearchParam,
} from "kit";
import { useState } from "react";

function UserSheet({ user, onClose }: { user: User; onClose(): void }) {
  const { id } = user;
  const [link, setLink] = useState<string>();
  const remove = async () => {
    const question = {
      title: t(`Delete ${user.email}?`, `Eliminare ${user.email}?`),
      text: t("All their data is erased for good.", "Tutti i suoi dati vengono cancellati per sempre."),
      action: t("Delete", "Elimina"),
    };
    if (await confirmAction(question)) await api("DELETE /admin/users/{id}", { id });
  };
  return (
    <Sheet title={`${user.firstName} ${user.lastName}`} onClose={onClose}>
      <Facts
        facts={[
          ["E-mail", user.email],
          [t("Username", "Nome utente"), user.username],
          [t("Registered", "Registrazione"), formatDate(user.createdAt)],
        ]}
      />
      <Switch
        label={t("Administrator", "Amministratore")}
        checked={user.isAdmin}
        onChange={(isAdmin) => api("PATCH /admin/users/{id}", { id, body: { isAdmin } })}
      />
      <Switch
        label={t("Disabled", "Disattivato")}
        checked={user.isDisabled}
        onChange={(isDisabled) => api("PATCH /admin/users/{id}", { id, body: { isDisabled } })}
      />
      {link ? (
        <CopyField label={t("Password reset link", "Link per reimpostare la password")} value={link} />
      ) : (
        <Button icon="key" onClick={async () => setLink((await api("POST /admin/users/{id}/reset-link", { id })).url)}>
          {t("Make a password reset link", "Crea un link per la password")}
        </Button>
      )}
      <Button kind="danger" icon="trash" onClick={remove}>
        {t("Delete account", "Elimina account")}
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
    <Screen title={t("Users", "Utenti")} back="/account">
      <SearchField label={t("Search users", "Cerca utenti")} value={q} onChange={setQ} />
      <PagedList query={users} empty={<Empty icon="people" title={t("Nobody matches", "Nessun risultato")} />}>
        {(user) => (
          <Row
            key={user.id}
            leading={<Avatar src={user.avatarUrl} name={user.firstName} />}
            title={`${user.firstName} ${user.lastName}`}
            detail={user.email}
            value={
              user.isDisabled ? (
                <Badge tone="bad">{t("Disabled", "Disattivato")}</Badge>
              ) : user.isAdmin ? (
                <Badge tone="accent">Admin</Badge>
              ) : undefined
            }
            onClick={() => setOpenId(user.id)}
          />
        )}
      </PagedList>
      {open && <UserSheet user={open} onClose={() => setOpenId(undefined)} />}
    </Screen>
  );
}
