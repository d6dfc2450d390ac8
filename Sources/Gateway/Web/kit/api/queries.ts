import { useEffect, useRef } from "react";
import { second } from "../core/durations";
import { createStore, useStore } from "../core/store";
import { type CacheEntry, entryFor, type Snapshot } from "./cache";
import {
  type AnyInput,
  addressOf,
  type InputArgument,
  type Output,
  type Route,
  untypedCall,
} from "./client";
import { useUser } from "./session";

type GetRoute = Extract<Route, `GET ${string}`>;
type Page<Item> = { items: Item[]; next?: string | null; total?: number | null };
type PagedRoute = { [R in GetRoute]: Output<R> extends Page<unknown> ? R : never }[GetRoute];
type ItemOf<R extends Route> = Output<R> extends Page<infer Item> ? Item : never;

export interface Query<Data> extends Snapshot<Data> {
  reload(): Promise<void>;
}

export interface PagedQuery<Item> extends Query<Page<Item>> {
  loadMore(): Promise<void>;
}

/** The highest `limit` that the server allows. */
export const largestPage = 200;

const emptyStore = createStore<Snapshot<never>>({});

function useEntry<Data>(name: string | undefined, load: (shown?: Data) => Promise<Data>) {
  // Each user has entries of their own, so a change of user must render again.
  useUser();
  const entry: CacheEntry<Data> | undefined = name ? entryFor(name, load) : undefined;
  useEffect(() => {
    if (!entry) return;
    entry.watchers += 1;
    if (entry.watchers === 1) void entry.refresh();
    return () => {
      entry.watchers -= 1;
    };
  }, [entry]);
  const snapshot = useStore<Snapshot<Data>>(entry?.store ?? emptyStore);
  return { entry, query: { ...snapshot, reload: async () => entry?.refresh() } };
}

/**
 * Gives the last known reply at once, and the fresh one when it comes.
 * An input of `false` asks nothing.
 */
export function useQuery<R extends GetRoute>(
  route: R,
  ...[given]: InputArgument<R, false>
): Query<Output<R>> {
  const input = given as AnyInput | false;
  const name = input === false ? undefined : addressOf(route, input);
  return useEntry(name, () => untypedCall<Output<R>>(route, input || {})).query;
}

/**
 * A list that grows page by page, for `PagedList`. A refresh fetches as many pages as are shown.
 */
export function usePaged<R extends PagedRoute>(
  route: R,
  ...[given]: InputArgument<R, false>
): PagedQuery<ItemOf<R>> {
  type Items = Page<ItemOf<R>>;
  const input = (given || {}) as AnyInput;

  const loadNextPage = async (shown?: Items): Promise<Items> => {
    if (shown && !shown.next) return shown;
    const page = await untypedCall<Items>(route, {
      ...input,
      query: { ...input.query, cursor: shown?.next },
    });
    return { items: [...(shown?.items ?? []), ...page.items], next: page.next, total: page.total };
  };

  const loadAsManyAsShown = async (shown?: Items) => {
    const shownCount = shown?.items.length ?? 0;
    let fresh = await loadNextPage();
    while (fresh.next && fresh.items.length < shownCount) fresh = await loadNextPage(fresh);
    return fresh;
  };

  const name = given === false ? undefined : `${addressOf(route, input)}#pages`;
  const { entry, query } = useEntry(name, loadAsManyAsShown);
  return { ...query, loadMore: async () => entry?.refresh(loadNextPage) };
}

/** For a screen that may stay open all day. */
export const slowPollSeconds = 300;

interface Polling {
  everySeconds: number;
  /** Polling rests while this is false. */
  isActive?: boolean;
}

/** Reloads the query again and again while the page is visible. */
export function usePolling(query: Query<unknown>, { everySeconds, isActive = true }: Polling) {
  const latest = useRef(query);
  latest.current = query;
  useEffect(() => {
    if (!isActive) return;
    let isBusy = false;
    const timer = setInterval(async () => {
      if (document.hidden || isBusy) return;
      isBusy = true;
      await latest.current.reload();
      isBusy = false;
    }, everySeconds * second);
    return () => clearInterval(timer);
  }, [everySeconds, isActive]);
}
