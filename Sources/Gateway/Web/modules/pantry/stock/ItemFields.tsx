import type { PantryItem } from "api-types";
import { AmountField, Field, type FormValues, Select, t } from "kit";
import { asOptions, useShelves } from "../shared";

export type ItemDraft = Partial<
  Pick<PantryItem, "name" | "description" | "quantity" | "unit" | "expiresOn" | "categoryId">
> & { pantryId?: string | null };

export const itemValues = (values: FormValues) => ({
  name: values.text("name"),
  description: values.text("description"),
  quantity: values.number("quantity"),
  unit: values.optional("unit") ?? null,
  expiresOn: values.optional("expiresOn") ?? null,
  pantryId: values.optional("pantryId"),
  categoryId: values.optional("categoryId") ?? null,
});

/** What most items need comes first; the rest is folded away. */
export function ItemFields({ draft, autoFocus }: { draft: ItemDraft; autoFocus?: boolean }) {
  const { pantries, categories, isLoaded } = useShelves();
  return (
    <>
      <Field name="name" label={t("Name", "Nome")} required defaultValue={draft.name} autoFocus={autoFocus} />
      <div className="pair">
        <Field name="expiresOn" type="date" label={t("Expires", "Scade")} defaultValue={draft.expiresOn ?? ""} />
        <AmountField name="quantity" label={t("Quantity", "Quantità")} required defaultValue={draft.quantity ?? 1} />
      </div>
      <details>
        <summary>{t("Pantry, category and more", "Dispensa, categoria e altro")}</summary>
        <div className="stack" key={String(isLoaded)}>
          <div className="pair">
            <Select
              name="pantryId"
              label={t("Pantry", "Dispensa")}
              options={asOptions(pantries)}
              defaultValue={draft.pantryId ?? undefined}
            />
            <Select
              name="categoryId"
              label={t("Category", "Categoria")}
              options={[["", "—"], ...asOptions(categories)]}
              defaultValue={draft.categoryId ?? ""}
            />
          </div>
          <Field
            name="unit"
            label={t("Unit", "Unità")}
            placeholder={t("pieces", "pezzi")}
            defaultValue={draft.unit ?? ""}
          />
          <Field name="description" label={t("Description", "Descrizione")} defaultValue={draft.description ?? ""} />
        </div>
      </details>
    </>
  );
}
