import {
  api,
  Card,
  Field,
  Form,
  type FormValues,
  Loaded,
  navigate,
  Screen,
  Switch,
  t,
  useAddress,
  useQuery,
} from "kit";
import { useState } from "react";
import { useSentPage } from "../supplying/bookmarklet";
import type { PageCopy } from "../supplying/copyPage";
import { PageCard } from "../supplying/PageCard";
import { previewOf, usePreview } from "../supplying/usePreview";
import { startTracking } from "../tracking/start";
import { isNoProduct, PricePicker } from "./PricePicker";

function SharedLink() {
  const { searchParams } = useAddress();
  const [chosenPrivacy, setPrivate] = useState<boolean>();
  const isUsuallyPrivate = useQuery("GET /prices/preferences").data?.private;
  const isPrivate = chosenPrivacy ?? isUsuallyPrivate;
  const [refused, setRefused] = useState<string>();
  // Android apps put the link in any of the three.
  const shared = ["url", "text", "title"].map((name) => searchParams.get(name) ?? "");
  const link = /https?:\/\/\S+/i.exec(shared.join(" "))?.[0] ?? shared[0];

  const track = async (id: string) => {
    await startTracking(id, isPrivate);
    navigate(`/products/${id}`, { replace: true });
  };

  const add = async (values: FormValues) => {
    const url = values.text("url");
    try {
      const product = await api("POST /products", { body: { url, private: isPrivate } });
      await track(product.id);
    } catch (error) {
      setRefused(isNoProduct(error) ? url : undefined);
      throw error;
    }
  };

  return (
    <>
      <Form submit={t("Track")} onSubmit={add}>
        <Field
          name="url"
          inputMode="url"
          label={t("Link")}
          defaultValue={link}
          autoComplete="off"
          required
        />
        <Switch
          label={t("Private")}
          hint={t("Kept out of rankings and search")}
          checked={!!isPrivate}
          onChange={setPrivate}
        />
      </Form>
      {refused && <PricePicker url={refused} isPrivate={isPrivate} onAdded={track} />}
    </>
  );
}

function SentPage({ page }: { page: PageCopy }) {
  return (
    <Loaded query={usePreview(page)}>
      {(preview) => <PageCard preview={preview} page={page} />}
    </Loaded>
  );
}

function SentProduct({ id }: { id: string }) {
  const product = useQuery("GET /products/{id}", { id });
  return <Loaded query={product}>{(data) => <PageCard preview={previewOf(data)} />}</Loaded>;
}

function SharedContent() {
  const page = useSentPage();
  const id = useAddress().searchParams.get("product");
  if (page) return <SentPage page={page} />;
  return id ? <SentProduct id={id} /> : <SharedLink />;
}

/**
 * Where shared links and pages arrive.
 * It takes one tap, so that another site cannot track things in the user's name.
 */
export default function Add() {
  return (
    <Screen title={t("Track a product")} back="/prices">
      <Card>
        <SharedContent />
      </Card>
    </Screen>
  );
}
