import type { Routes } from "api-types";
import { httpStatus, isSuccess } from "kit/api/httpStatus";
import type { Reply } from "../messages";
import { loadState, saveState, unpaired } from "./state";

/** The only place where the token is used. A revoked one ends the pairing. */
export async function send(method: string, path: string, body?: string): Promise<Reply> {
  const { home, token } = await loadState();
  if (!home || !token) return { status: httpStatus.unauthorized, body: '{"code": "unauthorized"}' };
  const headers = {
    Authorization: `Bearer ${token}`,
    ...(body && { "Content-Type": "application/json" }),
  };
  const reply = await fetch(`${home}/api/v1${path}`, {
    method,
    headers,
    body,
    credentials: "omit",
    redirect: "error",
  });
  if (reply.status === httpStatus.unauthorized) {
    // A new pairing may have come while the request was under way.
    const latest = await loadState();
    if (latest.token === token) await saveState(unpaired);
  }
  return { status: reply.status, body: await reply.text() };
}

/** For a route without parameters in its path. Undefined when Magpie refuses. */
export async function call<Route extends keyof Routes>(
  route: Route,
  body?: Routes[Route]["input"] extends { body: infer Body } ? Body : never,
): Promise<Routes[Route]["output"] | undefined> {
  const [method = "", path = ""] = route.split(" ");
  const reply = await send(method, path, JSON.stringify(body));
  return isSuccess(reply.status) ? JSON.parse(reply.body || "null") : undefined;
}
