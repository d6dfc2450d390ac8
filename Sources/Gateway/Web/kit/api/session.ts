import type { Session, User } from "api-types";
import { minute } from "../core/durations";
import { savedStore, wipePersonalData } from "../core/storage";
import { useStore } from "../core/store";
import { httpStatus } from "./httpStatus";
import { ApiError, hasStatus } from "./problem";
import { send } from "./transport";

/** Saved, so that the app opens at once and offline. The tokens never are. */
export const currentUser = savedStore<User | undefined>("user", undefined);
export const useUser = () => useStore(currentUser);

const renewAfterMilliseconds = 14 * minute;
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
    const reply = await send("/auth/refresh", request);
    const session: Session = await reply.json();
    if (currentUser.get()) beginSession(session);
  } catch (error) {
    const isRefused = error instanceof ApiError && !error.isTemporary;
    if (!isRefused) throw error;
    endSession();
  }
}

function hasFreshToken(user: User): boolean {
  if (access?.userId !== user.id) return false;
  return Date.now() - access.receivedAt <= renewAfterMilliseconds;
}

async function accessToken(): Promise<string | undefined> {
  const user = currentUser.get();
  if (!user) return undefined;
  if (!hasFreshToken(user)) {
    renewal ??= renew().finally(() => {
      renewal = undefined;
    });
    await renewal;
  }
  return access?.token;
}

/**
 * Sends as the signed-in user, if there is one, and tries once more when the token turns out to be
 * stale.
 */
export async function sendAsUser(
  path: string,
  request: RequestInit,
  mayRetry = true,
): Promise<Response> {
  const token = await accessToken();
  const headers = new Headers(request.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  try {
    return await send(path, { ...request, headers });
  } catch (error) {
    const isUnauthorized = hasStatus(error, httpStatus.unauthorized);
    if (!isUnauthorized || !token || !mayRetry) throw error;
    if (access?.token === token) access = undefined;
    return sendAsUser(path, request, false);
  }
}
