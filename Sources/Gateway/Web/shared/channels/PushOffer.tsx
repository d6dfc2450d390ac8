import { api, Button, Notice, t, useStore } from "kit";
import { useState } from "react";
import { showDeliveryReport } from "./delivery";
import { enablePush, pushDeviceId, pushSupport } from "./push";

const obstacles = {
  "needs-https": t(
    "Push notifications need HTTPS, and this Magpie is on plain HTTP. The other channels work.",
  ),
  unsupported: t(
    "This browser has no push notifications. On an iPhone, add Magpie to the Home Screen first.",
  ),
  denied: t("Notifications are blocked for this site. Allow them in the browser’s settings."),
};

/** Offers push on this device and sends a test, or says why it cannot. */
export function PushOffer() {
  const [support, setSupport] = useState(pushSupport);
  const enable = async () => {
    const device = await enablePush();
    setSupport(pushSupport());
    if (device) showDeliveryReport(await api("POST /devices/{id}/test", { id: device.id }));
  };
  if (useStore(pushDeviceId)) return null;
  if (support !== "available") return <Notice tone="neutral">{obstacles[support]}</Notice>;
  return (
    <Button kind="primary" icon="app-indicator" onClick={enable}>
      {t("Turn on push on this device")}
    </Button>
  );
}
