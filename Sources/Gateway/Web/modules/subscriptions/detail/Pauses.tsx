import type { Subscription, SubscriptionPause } from "api-types";
import { api, Button, Field, Form, formatDate, List, Row, Section, Sheet, t, today } from "kit";
import { useState } from "react";

export function Pauses({ subscription: { id, isOwner, pauses } }: { subscription: Subscription }) {
  const [isAdding, setAdding] = useState(false);
  if (!isOwner && pauses.length === 0) return null;
  const close = () => setAdding(false);
  const save = (pauses: SubscriptionPause[]) =>
    api("PATCH /subscriptions/{id}", { id, body: { pauses } });

  const actions = (pause: SubscriptionPause) => {
    const others = pauses.filter((other) => other !== pause);
    const isOn = pause.from <= today() && (!pause.until || pause.until > today());
    return (
      <>
        {isOn && (
          <Button small onClick={() => save([...others, { ...pause, until: today() }])}>
            {t("Resume")}
          </Button>
        )}
        <Button small icon="trash" label={t("Delete this pause")} onClick={() => save(others)} />
      </>
    );
  };

  const title = t("Pause");

  return (
    <Section
      title={t("Pauses")}
      action={
        isOwner && (
          <Button small onClick={() => setAdding(true)}>
            {title}
          </Button>
        )
      }
    >
      {pauses.length === 0 ? (
        <p className="muted">{t("Renewals that fall in a pause are not charged.")}</p>
      ) : (
        <List>
          {pauses.map((pause) => (
            <Row
              key={`${pause.from} ${pause.until}`}
              title={`${formatDate(pause.from)} – ${pause.until ? formatDate(pause.until) : "…"}`}
              actions={isOwner && actions(pause)}
            />
          ))}
        </List>
      )}
      {isAdding && (
        <Sheet title={title} onClose={close}>
          <Form
            submit={t("Save")}
            onSubmit={(values) =>
              save([...pauses, { from: values.text("from"), until: values.optional("until") }])
            }
            onDone={close}
          >
            <div className="pair">
              <Field name="from" type="date" label={t("From")} defaultValue={today()} required />
              <Field name="until" type="date" label={t("Resume on")} hint={t("Optional")} />
            </div>
          </Form>
        </Sheet>
      )}
    </Section>
  );
}
