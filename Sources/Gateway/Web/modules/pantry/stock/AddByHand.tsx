import { api, Form, type FormValues, Sheet, savedStore, t, tAs } from "kit";
import { useState } from "react";
import { ProductNames, useProducts, useShelves } from "../shared";
import { ItemFields, itemValues } from "./ItemFields";

const lastPantry = savedStore<string | undefined>("pantry:last-place", undefined);

interface Props {
  /** Those that the stock is filtered by. */
  pantryId?: string;
  categoryId?: string;
  onClose(): void;
}

/** A known product goes where it went before, and a new one where the last one went. */
export function AddByHand({ pantryId, categoryId, onClose }: Props) {
  const [name, setName] = useState("");
  const known = useProducts().find(
    (product) => product.name.toLowerCase() === name.trim().toLowerCase(),
  );
  const last = useShelves().pantries.find(({ id }) => id === lastPantry.get());
  const draft = {
    pantryId: pantryId || known?.pantryId || last?.id,
    categoryId: categoryId || known?.categoryId,
    unit: known?.unit,
  };

  const putAway = async (values: FormValues) => {
    const item = await api("POST /pantry/items", { body: itemValues(values) });
    lastPantry.set(item.pantryId);
  };

  return (
    <Sheet title={t("Add by hand")} onClose={onClose}>
      <Form submit={tAs("verb", "Put away")} onSubmit={putAway} onDone={onClose}>
        <ItemFields draft={draft} onName={setName} />
      </Form>
      <ProductNames />
    </Sheet>
  );
}
