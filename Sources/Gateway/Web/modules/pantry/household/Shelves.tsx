import {
  api,
  Button,
  Field,
  Form,
  type FormValues,
  List,
  plural,
  Row,
  Screen,
  Section,
  Select,
  Sheet,
  Switch,
  t,
} from "kit";
import { useState } from "react";
import { asOptions, useLivePantry, useShelves } from "../shared";

interface Shelf {
  id: string;
  name: string;
  itemCount: number;
  isFreezer?: boolean;
}

interface Props {
  kind: "pantries" | "categories";
  title: string;
  shelves: Shelf[];
}

const itemCount = (count: number) => plural(count, "{count} item", "{count} items");

function ShelfList({ kind, title, shelves }: Props) {
  const [open, setOpen] = useState<{ id?: string; isDeleting?: boolean }>();
  const shelf = shelves.find(({ id }) => id === open?.id);
  const close = () => setOpen(undefined);

  const save = (values: FormValues) => {
    const body = { name: values.text("name"), isFreezer: values.flag("isFreezer") };
    return shelf
      ? api(`PATCH /pantry/${kind}/{id}`, { id: shelf.id, body })
      : api(`POST /pantry/${kind}`, { body });
  };

  const remove = ({ id, itemCount }: Shelf, moveTo?: string) =>
    api(`DELETE /pantry/${kind}/{id}`, {
      id,
      query: moveTo ? { moveTo } : { deleteItems: itemCount },
    });

  const add = (
    <Button kind="quiet" small icon="plus-lg" onClick={() => setOpen({})}>
      {t("Add")}
    </Button>
  );

  return (
    <Section title={title} action={add}>
      <List>
        {shelves.map(({ id, name, ...rest }) => (
          <Row
            key={id}
            title={name}
            detail={itemCount(rest.itemCount)}
            onClick={() => setOpen({ id })}
          />
        ))}
      </List>
      {open && !open.isDeleting && (
        <Sheet title={shelf?.name ?? title} onClose={close}>
          <Form
            submit={t("Save")}
            onSubmit={save}
            onDone={close}
            actions={
              shelf && (
                <Button onClick={() => setOpen({ ...open, isDeleting: true })}>
                  {t("Delete")}
                </Button>
              )
            }
          >
            <Field name="name" label={t("Name")} required autoFocus defaultValue={shelf?.name} />
            {kind === "pantries" && (
              <Switch
                name="isFreezer"
                label={t("It is a freezer")}
                defaultChecked={shelf?.isFreezer}
              />
            )}
          </Form>
        </Sheet>
      )}
      {shelf && open?.isDeleting && (
        <Sheet title={t("Delete {name}?", { name: shelf.name })} onClose={close}>
          <Form
            danger
            submit={t("Delete")}
            onSubmit={(values) => remove(shelf, values.optional("moveTo"))}
            onDone={close}
          >
            {shelf.itemCount > 0 && (
              <Select
                name="moveTo"
                label={plural(
                  shelf.itemCount,
                  "It holds {count} item. Move to:",
                  "It holds {count} items. Move to:",
                )}
                options={[
                  ...asOptions(shelves.filter((other) => other !== shelf)),
                  [
                    "",
                    plural(
                      shelf.itemCount,
                      "Nowhere: delete {count} item",
                      "Nowhere: delete {count} items",
                    ),
                  ],
                ]}
              />
            )}
          </Form>
        </Sheet>
      )}
    </Section>
  );
}

export default function Shelves() {
  const { pantries, categories } = useShelves();
  useLivePantry();
  return (
    <Screen title={t("Pantries and categories")} back="/pantry/household">
      <ShelfList kind="pantries" title={t("Pantries")} shelves={pantries} />
      <ShelfList kind="categories" title={t("Categories")} shelves={categories} />
    </Screen>
  );
}
