import {
  api,
  Badge,
  Button,
  formatAgo,
  formatDate,
  PagedList,
  Row,
  Screen,
  Section,
  t,
  tAs,
  usePaged,
  useStore,
} from "kit";
import { showDeliveryReport } from "shared/channels/delivery";
import { PushOffer } from "shared/channels/PushOffer";
import { pushDeviceId, removePushDevice } from "shared/channels/push";

export default function Devices() {
  const sessions = usePaged("GET /me/sessions");
  const devices = usePaged("GET /devices");
  const ownId = useStore(pushDeviceId);
  const here = <Badge tone="accent">{t("This one")}</Badge>;

  return (
    <Screen title={t("Devices")} back="/account">
      <Section title={t("Signed in")}>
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
                    {tAs("another device", "Sign out")}
                  </Button>
                )
              }
            />
          )}
        </PagedList>
      </Section>
      <Section title={t("Getting push notifications")}>
        <PushOffer />
        <PagedList query={devices} empty={null}>
          {({ id, name, createdAt }) => (
            <Row
              key={id}
              icon="app-indicator"
              title={name ?? t("Device")}
              detail={id === ownId ? here : formatDate(createdAt)}
              actions={
                <>
                  <Button
                    small
                    onClick={async () =>
                      showDeliveryReport(await api("POST /devices/{id}/test", { id }))
                    }
                  >
                    {t("Test")}
                  </Button>
                  <Button
                    small
                    icon="trash"
                    label={t("Remove")}
                    onClick={() => removePushDevice(id)}
                  />
                </>
              }
            />
          )}
        </PagedList>
      </Section>
    </Screen>
  );
}
