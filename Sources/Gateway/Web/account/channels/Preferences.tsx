import type { MorningBrief, NotificationPreferences } from "api-types";
import {
  api,
  Card,
  Chips,
  Field,
  Form,
  type FormValues,
  Loaded,
  type Option,
  perform,
  Screen,
  Section,
  Switch,
  t,
  tAs,
  toast,
  useQuery,
} from "kit";
import { useState } from "react";
import { useChannels } from "shared/channels/delivery";
import { channelName } from "shared/channels/kinds";

function Brief({ time }: MorningBrief) {
  const set = (time: string | null) => api("PUT /today/brief", { body: { time } });
  return (
    <Card>
      <Switch
        label={t("Morning brief")}
        hint={t("Today in one message, when there is something to do")}
        checked={!!time}
        onChange={(isOn) => set(isOn ? "07:30" : null)}
      />
      {time && (
        <Form
          inline
          submit={t("Set the time")}
          onSubmit={(values) => set(values.text("time"))}
          onDone={() => toast(t("Saved"))}
        >
          <Field
            key={time}
            name="time"
            type="time"
            hideLabel
            label={t("Time of the brief")}
            defaultValue={time}
            required
          />
        </Form>
      )}
    </Card>
  );
}

function Times({
  preferences: { quietHours, digestTime },
}: {
  preferences: NotificationPreferences;
}) {
  const [isQuiet, setQuiet] = useState(!!quietHours);

  const save = async (values: FormValues) => {
    const hours = isQuiet ? { start: values.text("start"), end: values.text("end") } : null;
    await api("PATCH /notifications/preferences", {
      body: { quietHours: hours, digestTime: values.text("digestTime") },
    });
    toast(t("Saved"));
  };

  return (
    <Card>
      <Form submit={t("Save")} onSubmit={save}>
        <Switch
          label={t("Quiet hours")}
          hint={t("Messages wait until they end")}
          checked={isQuiet}
          onChange={setQuiet}
        />
        {isQuiet && (
          <div className="pair">
            <Field
              name="start"
              type="time"
              label={tAs("time of day", "From")}
              defaultValue={quietHours?.start ?? "22:00"}
              required
            />
            <Field
              name="end"
              type="time"
              label={tAs("time of day", "Until")}
              defaultValue={quietHours?.end ?? "07:00"}
              required
            />
          </div>
        )}
        <Field
          name="digestTime"
          type="time"
          label={t("Time of the daily digest")}
          defaultValue={digestTime}
          required
        />
      </Form>
    </Card>
  );
}

export default function Preferences() {
  const query = useQuery("GET /notifications/preferences");
  const brief = useQuery("GET /today/brief").data;
  const channels = useChannels().data ?? [];
  const options = channels.map((channel): Option => [channel.id, channelName(channel)]);
  const route = (kind: string, ids: string[]) =>
    perform(() => api("PATCH /notifications/preferences", { body: { channels: { [kind]: ids } } }));

  return (
    <Screen title={t("What and when")} back="/account">
      {brief && <Brief time={brief.time} />}
      <Loaded query={query}>
        {(preferences) => (
          <>
            <Times
              key={JSON.stringify([preferences.quietHours, preferences.digestTime])}
              preferences={preferences}
            />
            <Section title={t("What goes where")}>
              <Card>
                {preferences.kinds.map(({ kind, title, channels }) => (
                  <div key={kind} className="cluster spread">
                    <h3>{title}</h3>
                    <Chips
                      label={title}
                      options={options}
                      value={channels}
                      onChange={(ids) => route(kind, ids)}
                    />
                  </div>
                ))}
              </Card>
            </Section>
          </>
        )}
      </Loaded>
    </Screen>
  );
}
