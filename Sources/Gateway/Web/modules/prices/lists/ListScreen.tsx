import { api, Button, Loaded, Screen, SecretAddress, Sheet, t, useParam, useQuery } from "kit";
import { useState } from "react";
import { ListEditor } from "./ListEditor";
import { ListItems } from "./ListItems";

export default function ListScreen() {
  const id = useParam("id");
  const query = useQuery("GET /lists/{id}", { id });
  const list = query.data;
  const [sheet, setSheet] = useState<"edit" | "link">();
  const close = () => setSheet(undefined);
  const share = t("Share by link");
  const actions = list?.isMine && (
    <>
      <Button icon="link-45deg" label={share} onClick={() => setSheet("link")} />
      <Button icon="pencil" label={t("Edit the list")} onClick={() => setSheet("edit")} />
    </>
  );

  return (
    <Screen title={list?.name ?? t("List")} back="/lists" actions={actions}>
      <Loaded query={query}>{(data) => <ListItems list={data} />}</Loaded>
      {sheet === "edit" && <ListEditor list={list} onClose={close} />}
      {sheet === "link" && (
        <Sheet title={share} onClose={close}>
          <p className="muted">
            {t(
              "Anyone with this address sees the list and its prices. Reserving a gift needs an account here.",
            )}
          </p>
          <SecretAddress
            url={list?.link}
            renew={() => api("POST /lists/{id}/link", { id })}
            revoke={() => api("DELETE /lists/{id}/link", { id })}
          />
        </Sheet>
      )}
    </Screen>
  );
}
