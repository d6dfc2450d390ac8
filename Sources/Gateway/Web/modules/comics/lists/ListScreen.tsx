import type { ComicList, ComicListEntry } from "api-types";
import {
  api,
  Button,
  confirmAction,
  Empty,
  Field,
  Form,
  joinFacts,
  Loaded,
  navigate,
  PagedList,
  Row,
  Screen,
  SearchField,
  t,
  usePaged,
  useParam,
  usePolling,
  useQuery,
} from "kit";
import { useState } from "react";
import { IssueRow, issueName, ReadProgress } from "../parts";
import { CatalogueNote } from "../sources/CatalogueNote";

function MovableRow({
  entry: { id, position, issue },
  count,
}: {
  entry: ComicListEntry;
  count: number;
}) {
  const name = issueName(issue);
  const move = (by: number) =>
    api("PATCH /comics/list-entries/{id}", { id, body: { position: position + by } });
  return (
    <Row
      title={name}
      detail={joinFacts(`${position}.`, issue.seriesYear)}
      actions={
        <>
          <Button
            small
            icon="arrow-up"
            label={t("Move up: {name}", { name })}
            disabled={position === 1}
            onClick={() => move(-1)}
          />
          <Button
            small
            icon="arrow-down"
            label={t("Move down: {name}", { name })}
            disabled={position === count}
            onClick={() => move(1)}
          />
          <Button
            small
            icon="x-lg"
            label={t("Remove: {name}", { name })}
            onClick={() => api("DELETE /comics/list-entries/{id}", { id })}
          />
        </>
      }
    />
  );
}

function ListEditor({ list: { id, name } }: { list: ComicList }) {
  const [q, setQ] = useState("");
  const found =
    usePaged("GET /comics/issues", !!q && { query: { q, limit: 10 } }).data?.items ?? [];
  const action = t("Delete");

  const remove = async () => {
    const isConfirmed = await confirmAction({
      title: t("Delete {name}?", { name }),
      text: t("What you read stays."),
      action,
    });
    if (!isConfirmed) return;
    await api("DELETE /comics/lists/{id}", { id });
    navigate("/comics/lists", { replace: true });
  };

  return (
    <>
      <Form
        inline
        submit={t("Rename")}
        onSubmit={(values) =>
          api("PATCH /comics/lists/{id}", { id, body: { name: values.text("name") } })
        }
        actions={<Button icon="trash" label={action} onClick={remove} />}
      >
        <Field name="name" hideLabel label={t("Name")} defaultValue={name} required />
      </Form>
      <SearchField label={t("Find an issue to add")} value={q} onChange={setQ} />
      <div className="cluster">
        {found.map((issue) => (
          <Button
            key={issue.id}
            small
            icon="plus-lg"
            onClick={() =>
              api("POST /comics/lists/{id}/entries", { id, body: { issueIds: [issue.id] } })
            }
          >
            {joinFacts(issueName(issue), issue.seriesYear)}
          </Button>
        ))}
      </div>
    </>
  );
}

export default function ListScreen() {
  const id = useParam("id");
  const query = useQuery("GET /comics/lists/{id}", { id });
  const entries = usePaged("GET /comics/lists/{id}/entries", { id });
  const isFetching = !!entries.data?.items.some(({ issue }) => issue.isFetching);
  usePolling(entries, { everySeconds: 5, isActive: isFetching });
  const [isEditing, setEditing] = useState(false);
  const edit = (
    <Button
      icon="pencil"
      label={t("Edit list")}
      pressed={isEditing}
      onClick={() => setEditing(!isEditing)}
    />
  );
  const empty = (
    <Empty
      icon="list-ol"
      title={t("No issues yet")}
      text={t("Edit the list, or add an issue from its own page.")}
    />
  );

  return (
    <Screen title={query.data?.name ?? t("Reading list")} back="/comics/lists" actions={edit}>
      <Loaded query={query}>
        {(list) => (
          <>
            {isEditing ? (
              <ListEditor list={list} />
            ) : (
              <div className="cluster spread">
                <ReadProgress of={list} />
                {list.nextIssueId && (
                  <Button small to={`/comics/issues/${list.nextIssueId}`}>
                    {t("Next to read")}
                  </Button>
                )}
              </div>
            )}
            <PagedList query={entries} empty={empty}>
              {(entry) =>
                isEditing ? (
                  <MovableRow key={entry.id} entry={entry} count={list.issueCount} />
                ) : (
                  <IssueRow key={entry.id} issue={entry.issue} />
                )
              }
            </PagedList>
          </>
        )}
      </Loaded>
      <CatalogueNote />
    </Screen>
  );
}
