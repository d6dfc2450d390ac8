import type { PantryItem } from "api-types";
import { AmountField, Field, type FormValues, Select, t, tAs, useUser } from "kit";
import { asOptions, useShelves } from "../shared";

export type ItemDraft = Partial<
  Pick<
    PantryItem,
    "name" | "description" | "quantity" | "unit" | "expiresOn" | "categoryId" | "price"
  >
> & { pantryId?: string | null };

export const itemValues = (values: FormValues) => ({
  name: values.text("name"),
  description: values.text("description"),
  quantity: values.number("quantity"),
  unit: values.optional("unit") ?? null,
  expiresOn: values.optional("expiresOn") ?? null,
  pantryId: values.optional("pantryId"),
  categoryId: values.optional("categoryId") ?? null,
  price: values.text("price")
    ? { amount: values.amount("price"), currency: values.text("currency") }
    : null,
});

interface Props {
  draft: ItemDraft;
  /** Makes the name the first thing to type, and offers those of the list `pantry-products`. */
  onName?(name: string): void;
}

/** What most items need comes first; the rest is folded away. */
export function ItemFields({ draft, onName }: Props) {
  const homeCurrency = useUser()?.homeCurrency;
  const currency = draft.price?.currency ?? homeCurrency;
  const { pantries, categories, isLoaded } = useShelves();

  return (
    <>
      <Field
        name="name"
        label={t("Name")}
        required
        defaultValue={draft.name}
        autoFocus={!!onName}
        list={onName && "pantry-products"}
        autoComplete="off"
        onChange={({ target }) => onName?.(target.value)}
      />
      <div className="pair">
        <Field
          name="expiresOn"
          type="date"
          label={t("Expires")}
          defaultValue={draft.expiresOn ?? ""}
        />
        <AmountField
          name="quantity"
          label={t("Quantity") + (draft.unit ? ` (${draft.unit})` : "")}
          required
          defaultValue={draft.quantity ?? 1}
        />
      </div>
      <details>
        <summary>{t("Pantry, category and more")}</summary>
        <div
          className="stack"
          key={[isLoaded, draft.pantryId, draft.categoryId, draft.unit].join()}
        >
          <div className="pair">
            <Select
              name="pantryId"
              label={tAs("one storage place", "Pantry")}
              options={asOptions(pantries)}
              defaultValue={draft.pantryId ?? undefined}
            />
            <Select
              name="categoryId"
              label={t("Category")}
              options={[["", "—"], ...asOptions(categories)]}
              defaultValue={draft.categoryId ?? ""}
            />
          </div>
          <Field
            name="unit"
            label={t("Unit")}
            placeholder={t("pieces")}
            defaultValue={draft.unit ?? ""}
          />
          <AmountField
            name="price"
            label={`${t("Price paid")} (${currency})`}
            defaultValue={draft.price?.amount}
          />
          <input type="hidden" name="currency" value={currency} />
          <Field
            name="description"
            label={t("Description")}
            defaultValue={draft.description ?? ""}
          />
        </div>
      </details>
    </>
  );
}
