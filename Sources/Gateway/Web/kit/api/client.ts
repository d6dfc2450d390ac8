import type { Routes } from "api-types";
import { httpStatus } from "./httpStatus";
import { sendAsUser } from "./session";

export type Route = keyof Routes;
export type Input<R extends Route> = Routes[R]["input"];
export type Output<R extends Route> = Routes[R]["output"];
/** The input may be left out where none of it is required. */
export type InputArgument<R extends Route, Also = never> =
  Record<never, never> extends Input<R> ? [input?: Input<R> | Also] : [input: Input<R> | Also];

export interface AnyInput {
  query?: Record<string, unknown>;
  body?: unknown;
  idempotencyKey?: string;
  [pathParameter: string]: unknown;
}

/** Leaves out empty values. */
function queryString(query: AnyInput["query"] = {}): string {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    const text = String(value ?? "");
    if (text) fields.append(name, text);
  }
  return fields.toString().replaceAll("+", "%20");
}

export function addressOf(route: string, input: AnyInput = {}): string {
  const path = route
    .replace(/^\w+ /, "")
    .replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(input[name])));
  const query = queryString(input.query);
  return query ? `${path}?${query}` : path;
}

function request(route: string, input: AnyInput = {}): Promise<Response> {
  const { body, idempotencyKey } = input;
  const isFile = body instanceof Blob;
  const headers = new Headers();
  if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
  if (body) headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  const method = route.split(" ")[0];
  return sendAsUser(addressOf(route, input), {
    method,
    headers,
    body: isFile ? body : JSON.stringify(body),
  });
}

export async function untypedCall<Reply>(route: string, input?: AnyInput): Promise<Reply> {
  const reply = await request(route, input);
  return reply.status === httpStatus.noContent ? (undefined as Reply) : reply.json();
}

/** `api("PUT /trackings/{productId}", { productId, body })`. Throws an `ApiError`. */
export function api<R extends Route>(route: R, ...[input]: InputArgument<R>): Promise<Output<R>> {
  return untypedCall(route, input as AnyInput);
}

/** For a route that answers with a file. */
export async function fetchFile<R extends Route>(
  route: R,
  ...[input]: InputArgument<R>
): Promise<File> {
  const reply = await request(route, input as AnyInput);
  const disposition = reply.headers.get("Content-Disposition") ?? "";
  const name = /filename="?([^";]+)/.exec(disposition)?.[1];
  return new File([await reply.blob()], name ?? "magpie");
}
