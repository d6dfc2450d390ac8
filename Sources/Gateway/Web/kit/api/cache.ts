import { readSaved, save, savedKeys } from "../core/storage";
import { createStore, type Store } from "../core/store";
import { ApiError } from "./problem";
import { currentUser } from "./session";

export interface Snapshot<Data> {
  data?: Data;
  error?: Error;
}

/**
 * The entry script's name changes with any of the app's code, and another release may expect other
 * shapes.
 */
const release = document
  .querySelector<HTMLScriptElement>("script[type=module]")
  ?.src.split("-")
  .pop();
const prefix = `reply:${release}:`;
const savedLimit = 150;
const entries = new Map<string, CacheEntry<unknown>>();

/** One reply: shown at once from memory or storage, and fetched again behind it. */
export class CacheEntry<Data> {
  readonly store: Store<Snapshot<Data>>;
  watchers = 0;
  private latestLoad = 0;
  private readonly owner = currentUser.get()?.id;

  constructor(
    private readonly key: string,
    private readonly load: (shown?: Data) => Promise<Data>,
  ) {
    this.store = createStore<Snapshot<Data>>({ data: readSaved<{ data: Data }>(key)?.data });
  }

  /** Of several loads under way, only the last one started counts. */
  refresh = async (load = this.load) => {
    if (!this.belongsToCurrentUser()) return;
    this.latestLoad += 1;
    const thisLoad = this.latestLoad;
    const shown = this.store.get().data;
    let snapshot: Snapshot<Data>;
    try {
      snapshot = { data: await load(shown) };
    } catch (error) {
      const isGone = error instanceof ApiError && !error.isTemporary;
      snapshot = { data: isGone ? undefined : shown, error: error as Error };
    }
    // A reply that arrives after the sign-out must not be saved again.
    if (thisLoad !== this.latestLoad || !this.belongsToCurrentUser()) return;
    saveReply(this.key, snapshot.data);
    this.store.set(snapshot);
  };

  private belongsToCurrentUser() {
    return this.owner === currentUser.get()?.id;
  }
}

function saveReply(key: string, data: unknown) {
  const replyKeys = savedKeys().filter((saved) => saved.startsWith(prefix));
  const record = data === undefined ? undefined : { at: Date.now(), data };
  const isSaved = save(key, record);
  if (!isSaved || replyKeys.length > savedLimit) dropOlderHalf(replyKeys);
}

function dropOlderHalf(keys: string[]) {
  const byAge = keys
    .map((key) => ({ key, at: readSaved<{ at: number }>(key)?.at ?? 0 }))
    .sort((a, b) => a.at - b.at);
  for (const { key } of byAge.slice(0, keys.length / 2)) {
    save(key, undefined);
    if (!entries.get(key)?.watchers) entries.delete(key);
  }
}

export function entryFor<Data>(
  name: string,
  load: (shown?: Data) => Promise<Data>,
): CacheEntry<Data> {
  const owner = currentUser.get()?.id ?? "visitor";
  const key = `${prefix}${owner}:${name}`;
  const entry = (entries.get(key) as CacheEntry<Data> | undefined) ?? new CacheEntry(key, load);
  entries.set(key, entry as CacheEntry<unknown>);
  return entry;
}

/** Fetches again what is on screen: everything, or the paths that start with `path`. */
export async function refreshQueries(path = "/") {
  const watched = [...entries].filter(
    ([key, entry]) => entry.watchers > 0 && key.includes(`:${path}`),
  );
  await Promise.all(watched.map(([, entry]) => entry.refresh()));
}

for (const key of savedKeys()) {
  if (key.startsWith("reply:") && !key.startsWith(prefix)) save(key, undefined);
}
currentUser.subscribe(() => {
  if (!currentUser.get()) entries.clear();
});
addEventListener("online", () => refreshQueries());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) void refreshQueries();
});
