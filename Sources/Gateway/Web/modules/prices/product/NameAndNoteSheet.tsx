import type { Tracking } from "api-types";
import { api, Field, Form, type FormValues, Sheet, TextArea, t } from "kit";

export function NameAndNoteSheet({ tracking, onClose }: { tracking: Tracking; onClose(): void }) {
  const save = (values: FormValues) =>
    api("PUT /trackings/{productId}", {
      productId: tracking.id,
      body: { name: values.optional("name") ?? null, note: values.optional("note") ?? null },
    });

  return (
    <Sheet title={t("Name and note")} onClose={onClose}>
      <Form submit={t("Save")} onSubmit={save} onDone={onClose}>
        <Field
          name="name"
          label={t("My name for it")}
          hint={t("Only you see these. Your alerts use the name.")}
          placeholder={tracking.product.title}
          defaultValue={tracking.name ?? ""}
          autoComplete="off"
        />
        <TextArea name="note" label={t("Note")} defaultValue={tracking.note ?? ""} />
      </Form>
    </Sheet>
  );
}
