import { createStore } from "../core/store";
import { ApiError } from "./problem";

/** False from a request that got no answer until the next that does. */
export const isReachable = createStore(navigator.onLine);
addEventListener("offline", () => isReachable.set(false));

export async function send(path: string, request: RequestInit): Promise<Response> {
  let reply: Response;
  try {
    reply = await fetch(`/api/v1${path}`, request);
  } catch {
    if (!request.signal?.aborted) isReachable.set(false);
    throw new ApiError(0, { code: "offline" });
  }
  isReachable.set(true);
  if (!reply.ok) throw new ApiError(reply.status, await reply.json().catch(() => ({})));
  return reply;
}
