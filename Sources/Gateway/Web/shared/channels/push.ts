import { api, createStore, deviceName, savedStore, useUser } from "kit";
import { useEffect } from "react";

/**
 * Whether this browser is to get pushes.
 * It outlives a sign-out, which detaches the device on the server.
 */
const wantsPush = savedStore("device:push", false);
/** This browser's id among the user's push devices. */
export const pushDeviceId = createStore<string | undefined>(undefined);

export function pushSupport(): "available" | "needs-https" | "unsupported" | "denied" {
  if (!isSecureContext) return "needs-https";
  if (!("PushManager" in window && "serviceWorker" in navigator)) return "unsupported";
  return Notification.permission === "denied" ? "denied" : "available";
}

async function unsubscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.getSubscription();
  await subscription?.unsubscribe();
}

async function register() {
  const { pushManager } = await navigator.serviceWorker.ready;
  const { vapidPublicKey } = await api("GET /capabilities");
  const subscribe = () =>
    pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: vapidPublicKey });
  // A subscription made with an earlier key of the server's has to go first.
  const subscription = await subscribe().catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await unsubscribe();
    return subscribe();
  });
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  const webPush = { endpoint: subscription.endpoint, keys: { p256dh, auth } };
  const device = await api("POST /devices", { body: { webPush, name: deviceName() } });
  pushDeviceId.set(device.id);
  return device;
}

/** Asks for the permission. Answers nothing when it is refused. */
export async function enablePush() {
  if ((await Notification.requestPermission()) !== "granted") return undefined;
  const device = await register();
  wantsPush.set(true);
  return device;
}

export async function removePushDevice(id: string) {
  await api("DELETE /devices/{id}", { id });
  if (id !== pushDeviceId.get()) return;
  wantsPush.set(false);
  pushDeviceId.set(undefined);
  await unsubscribe();
}

/** A device belongs to a session, so it is registered again at each start and sign-in. */
export function usePushRegistration() {
  const userId = useUser()?.id;
  useEffect(() => {
    pushDeviceId.set(undefined);
    const isAllowed = pushSupport() === "available" && Notification.permission === "granted";
    if (userId && isAllowed && wantsPush.get()) register().catch(() => undefined);
  }, [userId]);
}
