import type { ShoppingChange, ShoppingEntry } from "api-types";
import {
  ApiError,
  api,
  duration,
  httpStatus,
  randomKey,
  refreshQueries,
  savedStore,
  toast,
} from "kit";

const retryPause = 15 * duration.second;
/** The most that the server takes at once. */
const largestBatch = 200;

/**
 * What the server has not confirmed yet. It applies each id once, so sending these again is safe.
 */
export const offlineQueue = savedStore<ShoppingChange[]>("pantry:changes", []);

/** A random id in the form of a UUID. */
export const newId = () => randomKey().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

let isSending = false;

/** Any other failure may pass, as a lost session does once the user signs in again. */
function isFinalRefusal(error: unknown): error is ApiError {
  if (!(error instanceof ApiError)) return false;
  return !error.isTemporary && error.status !== httpStatus.unauthorized;
}

/**
 * One change can have a whole batch refused, so that is sent again in halves, and only the culprit
 * is dropped.
 */
async function send(changes: ShoppingChange[]) {
  try {
    const { refused } = await api("POST /pantry/list/changes", { body: { changes } });
    if (refused[0]) toast(refused[0].detail, { isError: true });
    await refreshQueries("/pantry");
  } catch (error) {
    if (!isFinalRefusal(error)) throw error;
    if (changes.length > 1) {
      const half = Math.ceil(changes.length / 2);
      await send(changes.slice(0, half));
      await send(changes.slice(half));
      return;
    }
    toast(error.message, { isError: true });
  }
  offlineQueue.set(offlineQueue.get().filter(({ id }) => !changes.some((sent) => sent.id === id)));
}

export async function sendQueue() {
  const changes = offlineQueue.get().slice(0, largestBatch);
  if (isSending || changes.length === 0) return;
  isSending = true;
  try {
    await send(changes);
  } catch {
    return;
  } finally {
    isSending = false;
  }
  await sendQueue();
}

export function queueChange(
  entryId: string,
  what: Pick<ShoppingChange, "add" | "update" | "remove">,
) {
  offlineQueue.set([...offlineQueue.get(), { id: newId(), entryId, ...what }]);
  void sendQueue();
}

export type ShownEntry = Pick<ShoppingEntry, "id" | "name" | "quantity" | "ticked"> &
  Partial<ShoppingEntry>;

/** The list as it will be once these changes have arrived. */
export function withChanges(entries: ShownEntry[], changes: ShoppingChange[]): ShownEntry[] {
  const list = new Map(entries.map((entry) => [entry.id, entry]));
  for (const { entryId: id, add, update, remove } of changes) {
    const entry = list.get(id);
    if (add && !entry) list.set(id, { id, name: add.name, quantity: 1, ticked: false });
    if (update && entry) list.set(id, { ...entry, ...update } as ShownEntry);
    if (remove) list.delete(id);
  }
  return [...list.values()];
}

addEventListener("online", sendQueue);
setInterval(sendQueue, retryPause);
