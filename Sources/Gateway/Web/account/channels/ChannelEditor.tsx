import type { Channel } from "api-types";
import { api, Button, confirmAction, Field, Form, type FormValues, Sheet, Switch, t } from "kit";
import { useState } from "react";
import { channelName, kindOf } from "shared/channels/kinds";
import { readTarget, SigningSecret, TargetFields } from "shared/channels/TargetFields";

export function ChannelEditor({ channel, onClose }: { channel: Channel; onClose(): void }) {
  const { id } = channel;
  const { fields } = kindOf(channel.kind);
  const [secret, setSecret] = useState<string>();

  const save = async (values: FormValues) => {
    const target = readTarget(fields ?? [], values);
    const body = {
      enabled: values.flag("enabled"),
      digest: values.flag("digest"),
      name: values.optional("name"),
      target: Object.keys(target).length > 0 ? target : undefined,
    };
    const { signingSecret } = await api("PATCH /channels/{id}", { id, body });
    if (signingSecret) setSecret(signingSecret);
    else onClose();
  };

  const remove = async () => {
    const isConfirmed = await confirmAction({
      title: t("Remove this channel?"),
      action: t("Remove"),
    });
    if (!isConfirmed) return;
    await api("DELETE /channels/{id}", { id });
    onClose();
  };

  return (
    <Sheet title={channelName(channel)} onClose={onClose}>
      {secret ? (
        <SigningSecret secret={secret} />
      ) : (
        <Form
          submit={t("Save")}
          onSubmit={save}
          actions={
            fields && (
              <Button kind="danger" onClick={remove}>
                {t("Remove")}
              </Button>
            )
          }
        >
          <Switch
            name="enabled"
            label={t("Send to this channel")}
            defaultChecked={channel.enabled}
          />
          <Switch
            name="digest"
            label={t("Daily digest")}
            hint={t("One message a day, with everything in it")}
            defaultChecked={channel.digest}
          />
          {fields && (
            <>
              <Field name="name" label={t("Name")} defaultValue={channel.name ?? ""} />
              <details>
                <summary>{t("Change where it leads")}</summary>
                <div className="stack">
                  <TargetFields fields={fields} optional />
                </div>
              </details>
            </>
          )}
        </Form>
      )}
    </Sheet>
  );
}
