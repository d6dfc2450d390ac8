import {
  AmountField,
  Button,
  Empty,
  Field,
  Form,
  isReachable,
  joinFacts,
  List,
  Loaded,
  largestPage,
  MorePages,
  Notice,
  Row,
  Screen,
  Section,
  Select,
  Sheet,
  t,
  tAs,
  usePaged,
  useStore,
} from "kit";
import { useState } from "react";
import { asOptions, formatQuantity, ProductNames, useLivePantry, useShelves } from "../shared";
import { FinishSheet } from "./FinishSheet";
import { newId, offlineQueue, queueChange, type ShownEntry, withChanges } from "./offlineQueue";

export default function ShoppingList() {
  const query = usePaged("GET /pantry/list", { query: { limit: largestPage } });
  const { categories } = useShelves();
  const changes = useStore(offlineQueue);
  const isOnline = useStore(isReachable);
  const [editing, setEditing] = useState<ShownEntry>();
  const [isFinishing, setFinishing] = useState(false);
  useLivePantry();
  const entries = withChanges(query.data?.items ?? [], changes);
  const duplicate = changes.length === 0 && entries.find((entry) => entry.canMergeInto);
  const bought = entries.filter((entry) => entry.ticked);
  const toBuy = entries.filter((entry) => !entry.ticked);
  const categoryOf = (entry: ShownEntry) => categories.find(({ id }) => id === entry.categoryId);
  const aisles = [...categories, { id: undefined, name: t("Other") }].map(({ id, name }) => ({
    name,
    wanted: toBuy.filter((entry) => categoryOf(entry)?.id === id),
  }));

  const rows = (shown: ShownEntry[]) => (
    <List>
      {shown.map((entry) => (
        <EntryRow key={entry.id} entry={entry} onEdit={() => setEditing(entry)} />
      ))}
    </List>
  );

  const clear = () => {
    for (const { id } of bought) queueChange(id, { remove: true });
  };

  return (
    <Screen title={t("Shopping list")}>
      <Form
        inline
        reset
        submit={t("Add")}
        onSubmit={(values) => queueChange(newId(), { add: { name: values.text("name") } })}
      >
        <Field
          name="name"
          label={t("What to buy")}
          placeholder={t("Such as “2 l milk”")}
          hideLabel
          required
          maxLength={200}
          list="pantry-products"
          autoComplete="off"
        />
      </Form>
      <ProductNames />
      {duplicate && (
        <Notice
          action={
            <Button small onClick={() => queueChange(duplicate.id, { update: { merge: true } })}>
              {t("Merge")}
            </Button>
          }
        >
          {t("{name} is on the list twice.", { name: duplicate.name })}
        </Notice>
      )}
      {!isOnline && changes.length > 0 && (
        <Notice tone="neutral" icon="cloud-slash">
          {t("Your changes are saved here, and will be sent.")}
        </Notice>
      )}
      {entries.length === 0 && (
        <Loaded query={query}>{() => <Empty icon="cart" title={t("Nothing to buy")} />}</Loaded>
      )}
      {aisles.map(
        ({ name, wanted }) =>
          wanted.length > 0 && (
            <Section key={name} title={name}>
              {rows(wanted)}
            </Section>
          ),
      )}
      {bought.length > 0 && (
        <Section
          title={t("Bought and put away")}
          action={
            <Button small onClick={() => setFinishing(true)}>
              {t("Finish")}
            </Button>
          }
        >
          {rows(bought)}
        </Section>
      )}
      <MorePages query={query} />
      {isFinishing && <FinishSheet onFinished={clear} onClose={() => setFinishing(false)} />}
      {editing && <EntrySheet entry={editing} onClose={() => setEditing(undefined)} />}
    </Screen>
  );
}

function EntryRow({ entry, onEdit }: { entry: ShownEntry; onEdit(): void }) {
  const { id, name, ticked } = entry;
  return (
    <Row
      leading={
        <Button
          icon={ticked ? "check-circle-fill" : "circle"}
          label={t("Bought: {name}", { name })}
          pressed={ticked}
          onClick={() => queueChange(id, { update: { ticked: !ticked } })}
        />
      }
      title={<span className={ticked ? "pantry-ticked" : undefined}>{name}</span>}
      detail={joinFacts(
        (entry.quantity !== 1 || !!entry.unit) && formatQuantity(entry),
        entry.isAutomatic && t("running low"),
        entry.note,
      )}
      actions={
        !ticked && <Button icon="three-dots" label={t("Edit: {name}", { name })} onClick={onEdit} />
      }
    />
  );
}

function EntrySheet({ entry, onClose }: { entry: ShownEntry; onClose(): void }) {
  const { pantries } = useShelves();

  const remove = () => {
    queueChange(entry.id, { remove: true });
    onClose();
  };

  return (
    <Sheet title={entry.name} onClose={onClose}>
      <Form
        submit={t("Save")}
        actions={<Button onClick={remove}>{tAs("from the shopping list", "Remove")}</Button>}
        onDone={onClose}
        onSubmit={(values) =>
          queueChange(entry.id, {
            update: {
              quantity: values.number("quantity"),
              note: values.text("note"),
              pantryId: values.optional("pantryId"),
            },
          })
        }
      >
        <div className="pair">
          <AmountField
            name="quantity"
            label={t("Quantity") + (entry.unit ? ` (${entry.unit})` : "")}
            required
            defaultValue={entry.quantity}
          />
          <Select
            name="pantryId"
            label={t("Goes to")}
            options={asOptions(pantries)}
            defaultValue={entry.pantryId ?? undefined}
          />
        </div>
        <Field name="note" label={t("Note")} maxLength={2000} defaultValue={entry.note ?? ""} />
      </Form>
    </Sheet>
  );
}
