import { api, Badge, Button, formatAgo, formatDate, PagedList, Row, Screen, Section, t, usePaged, useStore } from "kit";
import { announce } from "../channels/delivery";
import { PushOffer } from "../channels/PushOffer";
import { pushDeviceId, removePushDevice } from "../push";

export default function Devices() {
  const sessions = usePaged("GET /me/sessions");
  const devices = usePaged("GET /devices");
  const ownId = useStore(pushDeviceId);
  const here = <Badge tone="accent">{t("This one", "Questo")}</Badge>;
  return (
    <Screen title={t("Devices", "Dispositivi")} back="/account">
      <Section title={t("Signed in", "Con accesso")}>
        <PagedList query={sessions} empty={null}>
          {({ id, name, address, lastSeenAt, isCurrent }) => (
            <Row
              key={id}
              icon={/iPhone|Android/.test(name) ? "phone" : "laptop"}
              title={name}
              detail={`${address} · ${formatAgo(lastSeenAt)}`}
              actions={
                isCurrent ? (
                  here
                ) : (
                  <Button small onClick={() => api("DELETE /me/sessions/{id}", { id })}>
                    {t("Sign out", "Disconnetti")}
                  </Button>
                )
              }
            />
          )}
        </PagedList>
      </Section>
      <Section title={t("Getting push notifications", "Con notifiche push")}>
        <PushOffer />
        <PagedList query={devices} empty={null}>
          {({ id, name, createdAt }) => (
            <Row
              key={id}
              icon="app-indicator"
              title={name ?? t("Device", "Dispositivo")}
              detail={id === ownId ? here : formatDate(createdAt)}
              actions={
                <>
                  <Button small onClick={async () => announce(await api("POST /devices/{id}/test", { id }))}>
                    {t("Test", "Prova")}
                  </Button>
                  <Button small icon="trash" label={t("Remove", "Rimuovi")} onClick={() => removePushDevice(id)} />
                </>
              }
            />
          )}
        </PagedList>
      </Section>
    </Screen>
  );
}
