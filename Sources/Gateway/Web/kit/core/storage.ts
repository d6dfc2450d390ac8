import { createStore, type Store } from "./store";

/** Keys that start with this outlive a sign-out. All others are wiped. */
const devicePrefix = "device:";
const resets: (() => void)[] = [];

export function readSaved<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** False when the browser's storage is full or switched off. */
export function save(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function savedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** A store that survives a reload, and is shared between tabs. */
export function savedStore<Value>(key: string, initial: Value): Store<Value> {
  const store = createStore(readSaved<Value>(key) ?? initial);
  if (!key.startsWith(devicePrefix)) resets.push(() => store.set(initial));
  addEventListener("storage", (event) => {
    if (event.key === key) store.set(readSaved<Value>(key) ?? initial);
  });
  return {
    ...store,
    set(value) {
      save(key, value);
      store.set(value);
    },
  };
}

export function wipePersonalData() {
  for (const key of savedKeys()) if (!key.startsWith(devicePrefix)) save(key, undefined);
  for (const reset of resets) reset();
  if ("caches" in window) void caches.delete("pictures");
}
