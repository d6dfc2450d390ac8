import type { SubscriptionCategory } from "api-types";
import {
  api,
  Button,
  Field,
  Form,
  type FormValues,
  PagedList,
  Row,
  Screen,
  Sheet,
  t,
  usePaged,
} from "kit";
import { useState } from "react";
import { Monogram } from "./parts";

interface Props {
  category?: SubscriptionCategory;
  onSaved?(category: SubscriptionCategory): void;
  onClose(): void;
}

export function CategoryEditor({ category, onSaved, onClose }: Props) {
  const save = async (values: FormValues) => {
    const body = { name: values.text("name"), color: values.text("color") };
    const saved = await (category
      ? api("PATCH /subscription-categories/{id}", { id: category.id, body })
      : api("POST /subscription-categories", { body }));
    onSaved?.(saved);
  };

  const remove = category && (
    <Button
      kind="danger"
      onClick={() => api("DELETE /subscription-categories/{id}", { id: category.id }).then(onClose)}
    >
      {t("Delete")}
    </Button>
  );
  return (
    <Sheet title={category?.name ?? t("New category")} onClose={onClose}>
      <Form submit={t("Save")} onSubmit={save} onDone={onClose} actions={remove}>
        <Field name="name" label={t("Name")} defaultValue={category?.name} required autoFocus />
        <Field
          name="color"
          type="color"
          label={t("Colour")}
          defaultValue={category?.color ?? "#8b5cd6"}
        />
      </Form>
    </Sheet>
  );
}

export default function Categories() {
  const [editing, setEditing] = useState<{ category?: SubscriptionCategory }>();
  const add = (
    <Button
      kind="primary"
      icon="plus-lg"
      label={t("New category")}
      onClick={() => setEditing({})}
    />
  );
  return (
    <Screen title={t("Categories")} back="/subscriptions/all" actions={add}>
      <PagedList query={usePaged("GET /subscription-categories")} empty={null}>
        {(category) => (
          <Row
            key={category.id}
            leading={<Monogram name={category.name} color={category.color} />}
            title={category.name}
            onClick={category.isBuiltIn ? undefined : () => setEditing({ category })}
          />
        )}
      </PagedList>
      {editing && (
        <CategoryEditor category={editing.category} onClose={() => setEditing(undefined)} />
      )}
    </Screen>
  );
}
