import { ApiError, api, Button, Form, type FormValues, Sheet, t } from "kit";
import { useState } from "react";
import { readSelectorFields, SelectorFields } from "../product/SelectorFields";

export const isNoProduct = (error: unknown) =>
  error instanceof ApiError && error.code === "not-product";

interface Props {
  url: string;
  isPrivate?: boolean;
  onAdded(id: string): unknown;
}

/** For a page that the reader did not take for a product. */
export function PricePicker({ url, isPrivate, onAdded }: Props) {
  const [isOpen, setOpen] = useState(false);
  const title = t("Show where the price is");

  const add = async (values: FormValues) => {
    const body = { url, private: isPrivate, ...readSelectorFields(values) };
    const product = await api("POST /products", { body });
    return onAdded(product.id);
  };

  return (
    <>
      <Button icon="cursor" onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && (
        <Sheet title={title} onClose={() => setOpen(false)}>
          <Form submit={t("Add")} onSubmit={add}>
            <SelectorFields url={url} />
          </Form>
        </Sheet>
      )}
    </>
  );
}
