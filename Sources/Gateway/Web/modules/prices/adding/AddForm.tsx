import { api, Field, Form, type FormValues, navigate, signInPath, t, useQuery, useUser } from "kit";
import { useState } from "react";
import { isNoProduct, PricePicker } from "./PricePicker";

/** Adds a link and opens its product. A page that is refused as no product can be read by pointing at its price. */
export function AddForm() {
  const user = useUser();
  const visitors = useQuery("GET /capabilities").data?.visitors;
  const [refused, setRefused] = useState<string>();
  const add = async (values: FormValues) => {
    const url = values.text("url");
    if (!user && visitors !== "add") return navigate(signInPath(`/add?url=${encodeURIComponent(url)}`));
    setRefused(undefined);
    try {
      navigate(`/products/${(await api("POST /products", { body: { url } })).id}`);
    } catch (error) {
      if (user && isNoProduct(error)) setRefused(url);
      throw error;
    }
  };
  const label = t("Paste a product’s link", "Incolla il link di un prodotto");
  return (
    <>
      <Form inline submit={t("Add", "Aggiungi")} onSubmit={add}>
        <Field
          name="url"
          inputMode="url"
          hideLabel
          label={label}
          placeholder={label}
          autoComplete="off"
          autoCapitalize="none"
          required
        />
      </Form>
      {refused && <PricePicker url={refused} onAdded={(id) => navigate(`/products/${id}`)} />}
    </>
  );
}
