import type { Grocery } from "api-types";
import { api, Button, Field, Form, type FormValues, Sheet, t } from "kit";

interface Props {
  product: Grocery;
  freeze(): Promise<unknown>;
  onClose(): void;
}

/** Asked the first time that a product goes into a freezer. */
export function FreezeSheet({ product: { id }, freeze, onClose }: Props) {
  const save = async (values: FormValues) => {
    await api("PATCH /pantry/products/{id}", {
      id,
      body: { keepsFrozenDays: values.number("keepsFrozenDays") },
    });
    await freeze();
  };

  return (
    <Sheet title={t("How long does it keep frozen?")} onClose={onClose}>
      <Form
        submit={t("Freeze")}
        onSubmit={save}
        onDone={onClose}
        actions={<Button onClick={() => freeze().then(onClose)}>{t("Keep its date")}</Button>}
      >
        <Field
          name="keepsFrozenDays"
          type="number"
          min={1}
          label={t("Days")}
          defaultValue={90}
          required
        />
      </Form>
    </Sheet>
  );
}
