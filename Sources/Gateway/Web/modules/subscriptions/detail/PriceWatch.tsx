import type { Subscription, TrialReading } from "api-types";
import {
  api,
  Button,
  Field,
  Form,
  type FormValues,
  formatMoney,
  Link,
  List,
  Notice,
  Row,
  Section,
  Sheet,
  Switch,
  t,
  useQuery,
} from "kit";
import { useState } from "react";

interface Page {
  url: string;
  render: boolean;
  candidates: TrialReading["candidates"];
}

function Picker({
  subscription: { id, name, url },
  onClose,
}: {
  subscription: Subscription;
  onClose(): void;
}) {
  const [page, setPage] = useState<Page>();

  const read = async (values: FormValues) => {
    const body = { url: values.text("url"), render: values.flag("render") };
    const { candidates } = await api("POST /readings", { body });
    const placed = candidates.filter(({ selector }) => selector);
    setPage({
      ...body,
      candidates: [...new Map(placed.map((each) => [each.selector, each])).values()],
    });
  };

  const watch = async ({ url, render }: Page, selector?: string | null) => {
    const { id: productId } = await api("POST /products", {
      body: { url, render, selector, private: true },
    });
    await api("PUT /trackings/{productId}", {
      productId,
      body: { name, private: true, rule: { kind: "never" } },
    });
    await api("PATCH /subscriptions/{id}", { id, body: { watchedProductId: productId } });
    onClose();
  };

  return (
    <Sheet title={t("Which price is yours?")} onClose={onClose}>
      <Form submit={t("Find the prices")} onSubmit={read}>
        <Field
          name="url"
          inputMode="url"
          label={t("The pricing page")}
          defaultValue={url ?? ""}
          required
        />
        <Switch name="render" label={t("Read with a browser")} />
      </Form>
      {page?.candidates.length === 0 && (
        <Notice tone="warn">{t("No amounts were found. Try another page, or a browser.")}</Notice>
      )}
      {!!page?.candidates.length && (
        <List>
          {page.candidates.map(({ selector, amount, currency, evidence }) => (
            <Row
              key={selector}
              title={currency ? formatMoney({ amount, currency }) : amount}
              detail={evidence.text}
              onClick={() => watch(page, selector)}
            />
          ))}
        </List>
      )}
    </Sheet>
  );
}

export function PriceWatch({ subscription }: { subscription: Subscription }) {
  const { id, isOwner, watch, nextRenewal } = subscription;
  const [isPicking, setPicking] = useState(false);
  const hasPrices = useQuery("GET /status").data?.modules.includes("prices");
  const mayStartWatching = isOwner && hasPrices;
  if (!watch && !mayStartWatching) return null;
  const cost = (subscription.figures ?? subscription).cost;
  const price = watch?.price;
  const isDearer = price?.currency === cost.currency && Number(price.amount) > Number(cost.amount);
  const adopt = () =>
    api("PATCH /subscriptions/{id}", { id, body: { cost: price, costFrom: nextRenewal?.date } });
  const stop = () => api("PATCH /subscriptions/{id}", { id, body: { watchedProductId: null } });

  return (
    <Section title={t("The provider’s price")}>
      {watch ? (
        <List>
          <Row
            title={price ? formatMoney(price) : t("Cannot be read just now")}
            detail={<Link to={watch.url}>{watch.shop}</Link>}
            actions={
              isOwner && (
                <>
                  {isDearer && nextRenewal && (
                    <Button small onClick={adopt}>
                      {t("Use from next renewal")}
                    </Button>
                  )}
                  <Button small icon="x-lg" label={t("Stop watching")} onClick={stop} />
                </>
              )
            }
          />
        </List>
      ) : (
        <Button icon="eye" onClick={() => setPicking(true)}>
          {t("Watch it for a rise")}
        </Button>
      )}
      {isPicking && <Picker subscription={subscription} onClose={() => setPicking(false)} />}
    </Section>
  );
}
