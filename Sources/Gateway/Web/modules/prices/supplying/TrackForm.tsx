import type { AlertRule, Money, Product, Tracking } from "api-types";
import {
  api,
  Button,
  CurrencySelect,
  Field,
  Form,
  type FormValues,
  formatMoney,
  joinFacts,
  Loaded,
  Notice,
  refreshQueries,
  t,
  useQuery,
} from "kit";
import { useState } from "react";
import { RuleFields } from "../tracking/RuleFields";
import { describeRule } from "../tracking/rules";
import { readTags } from "../tracking/tags";

interface Props {
  tracking?: Tracking;
  price?: Money | null;
  lacksCurrency: boolean;
  /** Makes the page's product known to Magpie. */
  store(): Promise<Product>;
  home: string;
}

function Fields({
  tracking,
  price,
  lacksCurrency,
  store,
  first,
  onDone,
}: Props & { first: AlertRule; onDone(): void }) {
  const [rule, setRule] = useState(first);

  const save = async (values: FormValues) => {
    const { id: productId } = tracking ?? (await store());
    if (lacksCurrency) {
      await api("PUT /products/{id}/currency", {
        id: productId,
        body: { currency: values.text("currency") },
      });
    }
    const tags = readTags(values);
    await api("PUT /trackings/{productId}", { productId, body: { rule, tags } });
  };

  const stop = async (productId: string) => {
    await api("DELETE /trackings/{productId}", { productId });
    // The product first, so that nothing asks for the tracking that is gone.
    await refreshQueries("/products");
  };

  return (
    <Form
      submit={tracking ? t("Save") : t("Track")}
      onSubmit={save}
      onDone={onDone}
      actions={
        tracking && (
          <Button kind="danger" onClick={() => stop(tracking.id)}>
            {t("Stop tracking")}
          </Button>
        )
      }
    >
      {lacksCurrency && <CurrencySelect name="currency" label={t("The page’s currency")} />}
      <RuleFields rule={rule} onChange={setRule} price={price} />
      <Field
        name="tags"
        label={t("Tags, with commas between")}
        defaultValue={tracking?.tags.join(", ")}
        autoComplete="off"
      />
    </Form>
  );
}

/** Starts a tracking with a rule and tags, or shows the one that there is. */
export function TrackForm(props: Props) {
  const { tracking, home } = props;
  const [isEditing, setEditing] = useState(false);
  const preferences = useQuery("GET /prices/preferences");
  const close = () => setEditing(false);
  if (!tracking) {
    return (
      <Loaded query={preferences}>
        {({ defaultRule }) => <Fields {...props} first={defaultRule} onDone={close} />}
      </Loaded>
    );
  }

  if (isEditing) return <Fields {...props} first={tracking.rule} onDone={close} />;
  const { rule, threshold, tags, paused } = tracking;

  return (
    <>
      <Notice tone="accent" icon="bell-fill">
        <strong>{paused ? t("Paused.") : t("Tracked.")}</strong>{" "}
        {joinFacts(
          describeRule(rule),
          rule.kind === "percent" && threshold && formatMoney(threshold),
          ...tags,
        )}
      </Notice>
      <div className="pair">
        <Button icon="pencil" onClick={() => setEditing(true)}>
          {t("Edit")}
        </Button>
        <Button to={`${home}/products/${tracking.id}`}>{t("Open in Magpie")}</Button>
      </div>
    </>
  );
}
