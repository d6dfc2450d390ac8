import type { ComicList } from "api-types";
import { api, PagedList, Row, Sheet, t, toast, usePaged } from "kit";
import { NewListForm } from "./Lists";

export function ListPicker({ issueId, onClose }: { issueId: string; onClose(): void }) {
  const add = async ({ id, name }: ComicList) => {
    await api("POST /comics/lists/{id}/entries", { id, body: { issueIds: [issueId] } });
    onClose();
    toast(t("Added to {name}", { name }));
  };
  return (
    <Sheet title={t("Add to a list")} onClose={onClose}>
      <PagedList query={usePaged("GET /comics/lists")} empty={null}>
        {(list) => <Row key={list.id} title={list.name} onClick={() => add(list)} />}
      </PagedList>
      <NewListForm onCreated={add} />
    </Sheet>
  );
}
