import type { Channel } from "api-types";
import { api, Field, Form, type FormValues, perform, Select, t, useQuery } from "kit";
import { useState } from "react";
import { sendTest } from "./delivery";
import { kindOf } from "./kinds";
import { readTarget, SigningSecret, TargetFields } from "./TargetFields";

/** Adds a channel, and sends it a test. */
export function NewChannel({ onDone }: { onDone(): void }) {
  const available = useQuery("GET /capabilities").data?.channels ?? [];
  const offered = available.filter((kind) => kindOf(kind).fields);
  const [kind, setKind] = useState<Channel["kind"]>("ntfy");
  const [secret, setSecret] = useState<string>();
  const { fields = [] } = kindOf(kind);

  const add = async (values: FormValues) => {
    const channel = await api("POST /channels", {
      body: { kind, name: values.optional("name"), target: readTarget(fields, values) },
    });
    await perform(() => sendTest(channel.id));
    if (channel.signingSecret) setSecret(channel.signingSecret);
    else onDone();
  };

  if (secret) return <SigningSecret secret={secret} />;

  return (
    <Form submit={t("Add and send a test")} onSubmit={add}>
      <div className="pair">
        <Select
          label={t("Service")}
          options={offered.map((each) => [each, kindOf(each).title])}
          value={kind}
          onChange={(event) => setKind(event.target.value as Channel["kind"])}
        />
        <Field name="name" label={t("Name (optional)")} autoComplete="off" />
      </div>
      <TargetFields key={kind} fields={fields} />
    </Form>
  );
}
