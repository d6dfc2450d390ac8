import type { ComicList } from "api-types";
import { api, Button, Empty, Field, Form, PagedList, Row, Screen, t, usePaged } from "kit";
import { ReadProgress, SearchButton } from "../parts";

export function NewListForm({ onCreated }: { onCreated?(list: ComicList): unknown }) {
  const label = t("A new list’s name");
  return (
    <Form
      inline
      reset
      submit={t("Create")}
      onSubmit={(values) =>
        api("POST /comics/lists", { body: { name: values.text("name") } }).then(onCreated)
      }
    >
      <Field name="name" hideLabel label={label} placeholder={label} required />
    </Form>
  );
}

export default function Lists() {
  const empty = (
    <Empty
      icon="list-ol"
      title={t("No lists yet")}
      text={t("A list puts issues of any series in your own order.")}
    />
  );
  return (
    <Screen title={t("Reading lists")} actions={<SearchButton />}>
      <NewListForm />
      <PagedList query={usePaged("GET /comics/lists")} empty={empty}>
        {(list) => (
          <Row
            key={list.id}
            to={`/comics/lists/${list.id}`}
            icon="list-ol"
            title={list.name}
            detail={<ReadProgress of={list} />}
          />
        )}
      </PagedList>
      <div className="cluster center">
        <Button icon="box-arrow-in-down" to="/comics/import">
          {t("Import a .cbl list")}
        </Button>
      </div>
    </Screen>
  );
}
