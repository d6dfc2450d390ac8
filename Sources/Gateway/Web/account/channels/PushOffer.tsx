import { api, Button, Notice, t, useStore } from "kit";
import { useState } from "react";
import { enablePush, pushDeviceId, pushSupport } from "../push";
import { announce } from "./delivery";

const obstacles = {
  "needs-https": t(
    "Push notifications need HTTPS, and this Magpie is on plain HTTP. The other channels work.",
    "Le notifiche push richiedono HTTPS e questo Magpie usa HTTP semplice. Gli altri canali funzionano.",
  ),
  unsupported: t(
    "This browser has no push notifications. On an iPhone, add Magpie to the Home Screen first.",
    "Questo browser non ha notifiche push. Su iPhone, aggiungi prima Magpie alla schermata Home.",
  ),
  denied: t(
    "Notifications are blocked for this site. Allow them in the browser’s settings.",
    "Le notifiche sono bloccate per questo sito. Consentile nelle impostazioni del browser.",
  ),
};

/** Offers push on this device and sends a test, or says why it cannot. */
export function PushOffer() {
  const [support, setSupport] = useState(pushSupport);
  const enable = async () => {
    const device = await enablePush();
    setSupport(pushSupport());
    if (device) announce(await api("POST /devices/{id}/test", { id: device.id }));
  };
  if (useStore(pushDeviceId)) return null;
  if (support !== "available") return <Notice tone="neutral">{obstacles[support]}</Notice>;
  return (
    <Button kind="primary" icon="app-indicator" onClick={enable}>
      {t("Turn on push on this device", "Attiva le push su questo dispositivo")}
    </Button>
  );
}
