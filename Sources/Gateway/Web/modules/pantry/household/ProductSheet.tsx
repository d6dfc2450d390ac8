import type { Grocery } from "api-types";
import {
  AmountField,
  api,
  Button,
  confirmAction,
  Field,
  Form,
  type FormValues,
  Sheet,
  t,
} from "kit";
import { Listings } from "./Listings";

const keepingTimes = [
  ["shelfLifeDays", t("Days it keeps from purchase")],
  ["keepsOpenDays", t("Days it keeps once open")],
  ["keepsFrozenDays", t("Days it keeps frozen")],
] as const;

export function ProductSheet({ product, onClose }: { product: Grocery; onClose(): void }) {
  const { id } = product;
  const unit = product.minimum ? product.minimumUnit : product.unit;

  const save = (values: FormValues) => {
    const number = (name: string) => (values.text(name) ? values.number(name) : null);
    const times = Object.fromEntries(keepingTimes.map(([name]) => [name, number(name)]));
    return api("PATCH /pantry/products/{id}", {
      id,
      body: { name: values.text("name"), minimum: number("minimum"), ...times },
    });
  };

  const forget = async () => {
    const text = t("It also leaves the archive and the list.");
    const isConfirmed = await confirmAction({ title: product.name, text, action: t("Forget") });
    if (!isConfirmed) return;
    await api("DELETE /pantry/products/{id}", { id });
    onClose();
  };

  return (
    <Sheet title={product.name} onClose={onClose}>
      <Form
        submit={t("Save")}
        onSubmit={save}
        onDone={onClose}
        actions={
          product.inStock === 0 &&
          !product.otherStock?.length && <Button onClick={forget}>{t("Forget")}</Button>
        }
      >
        <Field name="name" label={t("Name")} required defaultValue={product.name} />
        <AmountField
          name="minimum"
          label={t("Minimum") + (unit ? ` (${unit})` : "")}
          hint={t("With less in stock, it goes on the list.")}
          defaultValue={product.minimum ?? ""}
        />
        {keepingTimes.map(([name, label]) => (
          <Field
            key={name}
            name={name}
            label={label}
            type="number"
            min={0}
            defaultValue={product[name] ?? ""}
          />
        ))}
      </Form>
      <Listings product={product} />
    </Sheet>
  );
}
