import type { Session, User } from "api-types";
import { savedStore, wipePersonalData } from "../core/storage";
import { useStore } from "../core/store";
import { ApiError } from "./problem";
import { send } from "./transport";

/** Saved, so that the app opens at once and offline. The tokens never are. */
export const currentUser = savedStore<User | undefined>("user", undefined);
export const useUser = () => useStore(currentUser);

const renewAfterMilliseconds = 14 * 60_000;
let access: { token: string; userId: string; receivedAt: number } | undefined;
let renewal: Promise<void> | undefined;

export function beginSession({ accessToken, user }: Session) {
  const previous = currentUser.get();
  if (previous && previous.id !== user.id) wipePersonalData();
  access = { token: accessToken, userId: user.id, receivedAt: Date.now() };
  currentUser.set(user);
}

export function endSession() {
  access = undefined;
  wipePersonalData();
}

async function renew() {
  try {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" };
    const session: Session = await (await send("/auth/refresh", request)).json();
    if (currentUser.get()) beginSession(session);
  } catch (error) {
    if (error instanceof ApiError && !error.isTemporary) endSession();
    else throw error;
  }
}

async function accessToken(): Promise<string | undefined> {
  const user = currentUser.get();
  if (!user) return undefined;
  if (access?.userId !== user.id || Date.now() - access.receivedAt > renewAfterMilliseconds) {
    renewal ??= renew().finally(() => {
      renewal = undefined;
    });
    await renewal;
  }
  return access?.token;
}

/** Sends as the signed-in user, if there is one, and tries once more when the token turns out to be stale. */
export async function sendAsUser(path: string, request: RequestInit, mayRetry = true): Promise<Response> {
  const token = await accessToken();
  const headers = new Headers(request.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  try {
    return await send(path, { ...request, headers });
  } catch (error) {
    if (!(token && mayRetry && error instanceof ApiError && error.status === 401)) throw error;
    if (access?.token === token) access = undefined;
    return sendAsUser(path, request, false);
  }
}
