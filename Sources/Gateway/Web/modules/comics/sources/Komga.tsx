import type { KomgaStatusConnection } from "api-types";
import {
  api,
  Button,
  Card,
  Facts,
  Field,
  Form,
  type FormValues,
  formatAgo,
  Loaded,
  Notice,
  t,
  tAs,
  usePolling,
  useQuery,
} from "kit";

function ConnectForm({ url }: { url?: string }) {
  const connect = (values: FormValues) =>
    api("PUT /comics/komga", { body: { url: values.text("url"), apiKey: values.text("apiKey") } });
  return (
    <Form submit={t("Connect")} onSubmit={connect}>
      <Field name="url" inputMode="url" label={t("Komga’s address")} defaultValue={url} required />
      <Field
        name="apiKey"
        type="password"
        autoComplete="off"
        label={t("API key")}
        hint={t("Make one in Komga, under My Account.")}
        required
      />
    </Form>
  );
}

function Connection({ connection }: { connection: KomgaStatusConnection }) {
  const { url, isSyncing, syncedAt, failure, markedCount, skippedCount } = connection;
  return (
    <>
      <Facts
        facts={[
          [t("Address"), url],
          [t("Last sync"), isSyncing ? t("Under way…") : syncedAt && formatAgo(syncedAt)],
          [t("Marked as read"), String(markedCount)],
          [tAs("comic issues", "Left out"), skippedCount > 0 && String(skippedCount)],
        ]}
      />
      {failure && <Notice tone="warn">{failure}</Notice>}
      {failure && <ConnectForm url={url} />}
      <div className="cluster">
        <Button small icon="arrow-repeat" onClick={() => api("POST /comics/komga/syncs")}>
          {t("Sync now")}
        </Button>
        <Button small kind="danger" onClick={() => api("DELETE /comics/komga")}>
          {t("Disconnect")}
        </Button>
      </div>
    </>
  );
}

export function Komga() {
  const status = useQuery("GET /comics/komga");
  usePolling(status, { everySeconds: 2, isActive: !!status.data?.connection?.isSyncing });
  return (
    <Card>
      <p className="small muted">
        {t(
          "What you finish in Komga is marked as read here, within an hour. Nothing changes in Komga.",
        )}
      </p>
      <Loaded query={status}>
        {({ connection }) =>
          connection ? <Connection connection={connection} /> : <ConnectForm />
        }
      </Loaded>
    </Card>
  );
}
