import { ApiError, api, Button, Form, type FormValues, Sheet, t } from "kit";
import { useState } from "react";
import { ReadingFields, readReading } from "../product/ReadingFields";

export const isNoProduct = (error: unknown) => error instanceof ApiError && error.code === "not-product";

interface Props {
  url: string;
  isPrivate?: boolean;
  onAdded(id: string): unknown;
}

/** For a page that the reader did not take for a product. */
export function PricePicker({ url, isPrivate, onAdded }: Props) {
  const [isOpen, setOpen] = useState(false);
  const title = t("Show where the price is", "Indica dov’è il prezzo");
  const add = async (values: FormValues) =>
    onAdded((await api("POST /products", { body: { url, private: isPrivate, ...readReading(values) } })).id);
  return (
    <>
      <Button icon="cursor" onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && (
        <Sheet title={title} onClose={() => setOpen(false)}>
          <Form submit={t("Add", "Aggiungi")} onSubmit={add}>
            <ReadingFields url={url} />
          </Form>
        </Sheet>
      )}
    </>
  );
}
