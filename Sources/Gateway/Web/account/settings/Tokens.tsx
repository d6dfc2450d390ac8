import type { PersonalToken } from "api-types";
import {
  api,
  Button,
  CopyField,
  confirmAction,
  duration,
  Empty,
  Field,
  Form,
  type FormValues,
  formatAgo,
  formatDate,
  joinFacts,
  Notice,
  type Option,
  PagedList,
  Row,
  Screen,
  Select,
  Sheet,
  t,
  usePaged,
} from "kit";
import { useState } from "react";

const lifetimes: Option[] = [
  ["", t("Never")],
  ["30", t("In 30 days")],
  ["365", t("In a year")],
];

const scopes: Option<PersonalToken["scope"]>[] = [
  ["full", t("Read and change")],
  ["read", t("Only read")],
  ["extension", t("Send pages and track")],
];

function NewToken({ onClose }: { onClose(): void }) {
  const [token, setToken] = useState<string | null>();

  const create = async (values: FormValues) => {
    const days = values.number("expiresAt");
    const expiresAt = days ? new Date(Date.now() + days * duration.day).toISOString() : undefined;
    const scope = values.text("scope") as PersonalToken["scope"];
    const body = { name: values.text("name"), scope, expiresAt };
    const created = await api("POST /me/tokens", { body });
    setToken(created.token);
  };

  return (
    <Sheet title={t("New token")} onClose={onClose}>
      {token ? (
        <>
          <Notice>{t("Copy it now. It is not shown again.")}</Notice>
          <CopyField label={t("Token")} value={token} />
        </>
      ) : (
        <Form submit={t("Create")} onSubmit={create}>
          <Field name="name" label={t("Name")} required autoFocus />
          <Select name="scope" label={t("It may")} options={scopes} />
          <Select name="expiresAt" label={t("Expires")} options={lifetimes} />
        </Form>
      )}
    </Sheet>
  );
}

function describe({ scope, lastUsedAt, expiresAt }: PersonalToken) {
  const use = lastUsedAt ? t("Used {when}", { when: formatAgo(lastUsedAt) }) : t("Never used");
  const end = expiresAt && t("valid until {date}", { date: formatDate(expiresAt) });
  return joinFacts(scopes.find(([name]) => name === scope)?.[1], use, end);
}

async function revoke({ id, name }: PersonalToken) {
  const title = t("Revoke “{name}”?", { name });
  const isConfirmed = await confirmAction({ title, action: t("Revoke") });
  if (isConfirmed) await api("DELETE /me/tokens/{id}", { id });
}

export default function Tokens() {
  const tokens = usePaged("GET /me/tokens");
  const [isAdding, setAdding] = useState(false);
  return (
    <Screen
      title={t("API tokens")}
      back="/account"
      actions={<Button icon="plus-lg" label={t("New token")} onClick={() => setAdding(true)} />}
    >
      <PagedList
        query={tokens}
        empty={
          <Empty
            icon="braces"
            title={t("No tokens")}
            text={t("A token lets a script, a Shortcut or a widget act as you.")}
          />
        }
      >
        {(token) => (
          <Row
            key={token.id}
            icon="braces"
            title={token.name}
            detail={describe(token)}
            actions={
              <Button small onClick={() => revoke(token)}>
                {t("Revoke")}
              </Button>
            }
          />
        )}
      </PagedList>
      {isAdding && <NewToken onClose={() => setAdding(false)} />}
    </Screen>
  );
}
