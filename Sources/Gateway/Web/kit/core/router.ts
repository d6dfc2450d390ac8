import { createContext, useContext } from "react";
import { createStore, useStore } from "./store";

const here = () => location.pathname + location.search;
const address = createStore(here());
addEventListener("popstate", () => address.set(here()));

/** How many of the app's own screens lie behind this one. */
const depth = (): number => history.state?.depth ?? 0;

export const PathParameters = createContext<Record<string, string>>({});

export function navigate(to: string, { replace = false } = {}) {
  const target = new URL(to, location.href);
  const isInApp = target.origin === location.origin && !target.pathname.startsWith("//");
  const path = isInApp ? target.href : "/";
  const isSameScreen = target.pathname === location.pathname;
  if (replace) history.replaceState(history.state, "", path);
  else history.pushState({ depth: depth() + 1 }, "", path);
  address.set(here());
  if (!isSameScreen) scrollTo(0, 0);
}

export function goBack(fallback: string) {
  if (depth() > 0) history.back();
  else navigate(fallback, { replace: true });
}

export function useAddress(): URL {
  return new URL(location.origin + useStore(address));
}

/** The part of the path that the screen's pattern calls `{name}`. */
export function useParam(name: string): string {
  return useContext(PathParameters)[name] ?? "";
}

/** State that lives in the query, so that it survives a reload and can be linked to. */
export function useSearchParam<Value extends string = string>(name: string, fallback?: Value) {
  const value = (useAddress().searchParams.get(name) ?? fallback ?? "") as Value;
  const setValue = (next: Value) => {
    const url = new URL(location.href);
    if (next && next !== fallback) url.searchParams.set(name, next);
    else url.searchParams.delete(name);
    navigate(url.href, { replace: true });
  };
  return [value, setValue] as const;
}

/** The sign-in screen, which afterwards carries on at `next`. */
export const signInPath = (next = here()) => `/sign-in?next=${encodeURIComponent(next)}`;

export function matchPath(pattern: string, path: string): Record<string, string> | undefined {
  const withGroups = pattern.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
  const match = new RegExp(`^${withGroups}/?$`).exec(path);
  if (!match) return undefined;
  const parameters = Object.entries(match.groups ?? {});
  try {
    return Object.fromEntries(parameters.map(([name, text]) => [name, decodeURIComponent(text)]));
  } catch {
    // The path has a broken percent escape.
    return undefined;
  }
}
