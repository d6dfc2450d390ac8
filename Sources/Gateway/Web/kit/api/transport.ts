import { createStore } from "../core/store";
import { httpStatus } from "./httpStatus";
import { ApiError } from "./problem";

/** False from a request that got no answer until the next that does. */
export const isReachable = createStore(navigator.onLine);
addEventListener("offline", () => isReachable.set(false));

type Transport = (path: string, request: RequestInit) => Promise<Response>;
let transport: Transport = (path, request) => fetch(`/api/v1${path}`, request);

/** For the extension, whose pages leave their requests to its background script. */
export function setTransport(replacement: Transport) {
  transport = replacement;
}

export async function send(path: string, request: RequestInit): Promise<Response> {
  let reply: Response;
  try {
    reply = await transport(path, request);
  } catch {
    if (!request.signal?.aborted) isReachable.set(false);
    throw new ApiError(httpStatus.noAnswer, { code: "offline" });
  }
  isReachable.set(true);
  if (reply.ok) return reply;
  // A proxy's error page is no JSON.
  const problem = await reply.json().catch(() => ({}));
  throw new ApiError(reply.status, problem);
}
