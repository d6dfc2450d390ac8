import { useState } from "react";
import { toast } from "../core/toast";
import { refreshQueries } from "./cache";
import { messageOf } from "./problem";

export type Action = () => unknown;

/** Runs a change, and then refreshes what is on screen. A failure becomes a toast. */
export async function perform(action: Action) {
  try {
    await action();
    await refreshQueries();
  } catch (error) {
    toast(messageOf(error), { isError: true });
  }
}

/** Wraps a handler so that, if it returns a promise, it is performed once at a time. */
export function useAction(): [run: (action: Action) => void, isBusy: boolean] {
  const [isBusy, setBusy] = useState(false);
  const run = (action: Action) => {
    const result = isBusy ? undefined : action();
    if (!(result instanceof Promise)) return;
    setBusy(true);
    void perform(() => result).then(() => setBusy(false));
  };
  return [run, isBusy];
}
