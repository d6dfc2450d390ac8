import { useEffect, useRef } from "react";
import { type Action, perform } from "../api/actions";
import { t } from "../core/language";
import { createStore, useStore } from "../core/store";

interface Toast {
  text: string;
  isError?: boolean;
  undo?: Action;
}

const shown = createStore<Toast | undefined>(undefined);

export function toast(text: string, options: Omit<Toast, "text"> = {}) {
  shown.set({ text, ...options });
}

/** The frame has one, and so has each sheet, because a modal sheet covers all else. */
export function Toasts() {
  const current = useStore(shown);
  const region = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!current) return;
    const dismiss = () => region.current?.querySelector(".toast:hover, :focus") || shown.set(undefined);
    const timer = setInterval(dismiss, current.undo || current.isError ? 8000 : 3500);
    return () => clearInterval(timer);
  }, [current]);
  const undo = () => {
    shown.set(undefined);
    if (current?.undo) void perform(current.undo);
  };
  return (
    <div className="toasts" role="status" ref={region}>
      {current && (
        <div className={current.isError ? "toast failed" : "toast"}>
          <span>{current.text}</span>
          {current.undo && (
            <button type="button" onClick={undo}>
              {t("Undo", "Annulla")}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
