import type { Findings } from "api-types";
import {
  api,
  Checkbox,
  Field,
  Form,
  type FormValues,
  navigate,
  signInPath,
  t,
  useQuery,
  useUser,
} from "kit";
import { type ClipboardEvent, useState } from "react";
import { FoundListings } from "../comparisons/FoundListings";
import { startTracking } from "../tracking/start";
import { isNoProduct, PricePicker } from "./PricePicker";

const isBarcode = (text: string) => /^(\d{8}|\d{12,14})$/.test(text.replace(/[\s-]/g, ""));

/** A link that is pasted into the empty field needs no tap. */
function submitPastedLink({
  currentTarget: field,
  clipboardData,
}: ClipboardEvent<HTMLInputElement>) {
  const isLink = /https?:\/\/\S/.test(clipboardData.getData("text"));
  // The field holds the pasted text only after this event.
  if (isLink && !field.value) setTimeout(() => field.form?.requestSubmit());
}

/** Tracks a link, an ASIN or a barcode, and opens the product. A visitor only adds it. */
export function AddForm() {
  const user = useUser();
  const visitors = useQuery("GET /capabilities").data?.visitors;
  const preferences = useQuery("GET /prices/preferences", !!user && {}).data;
  const [chosenPrivacy, setPrivate] = useState<boolean>();
  const [refused, setRefused] = useState<string>();
  const [findings, setFindings] = useState<Findings>();
  const isPrivate = chosenPrivacy ?? preferences?.private;

  const open = async (id: string, isTracked = false) => {
    if (user && !isTracked) await startTracking(id, isPrivate);
    navigate(`/products/${id}`);
  };

  const add = async (url: string) => {
    try {
      const product = await api("POST /products", { body: { url, private: isPrivate } });
      await open(product.id, product.isTracked);
    } catch (error) {
      if (user && isNoProduct(error)) setRefused(url);
      throw error;
    }
  };

  const submit = async (values: FormValues) => {
    const text = values.text("url");
    const mayAdd = !!user || visitors === "add";
    if (!mayAdd) return navigate(signInPath(`/add?url=${encodeURIComponent(text)}`));
    setRefused(undefined);
    setFindings(undefined);
    if (!user || !isBarcode(text)) return add(text);
    setFindings(await api("POST /findings", { body: { code: text } }));
  };

  return (
    <div className="prices-add">
      <Form inline submit={user ? t("Track") : t("Add")} onSubmit={submit}>
        <Field
          name="url"
          inputMode="url"
          hideLabel
          label={t("Paste a product’s link, ASIN or barcode")}
          placeholder={t("Paste a link, ASIN or barcode")}
          autoComplete="off"
          autoCapitalize="none"
          onPaste={submitPastedLink}
          required
        />
      </Form>
      {user && (
        <Checkbox label={t("Keep it private")} checked={!!isPrivate} onChange={setPrivate} />
      )}
      {refused && <PricePicker url={refused} isPrivate={isPrivate} onAdded={open} />}
      {findings && <FoundListings findings={findings} action={t("Track")} onChoose={add} />}
    </div>
  );
}
