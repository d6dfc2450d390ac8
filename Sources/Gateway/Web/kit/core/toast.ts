import { createStore } from "./store";

export interface Toast {
  text: string;
  isError?: boolean;
  undo?(): unknown;
}

export const shownToast = createStore<Toast | undefined>(undefined);

export function toast(text: string, options: Omit<Toast, "text"> = {}) {
  shownToast.set({ text, ...options });
}
