import { useEffect, useLayoutEffect, useRef } from "react";
import { perform } from "../api/actions";
import { second } from "../core/durations";
import { createStore, useStore } from "../core/store";
import { shownToast } from "../core/toast";
import { t } from "../core/translate";

const briefly = 3.5 * second;
const longEnoughToAct = 8 * second;

/** Their ids, the topmost last. */
const openSheets = createStore<string[]>([]);

/**
 * The frame has one, and so has each sheet, because a modal sheet covers all else.
 * Only the topmost shows the toast, so that a screen reader says it once.
 */
export function Toasts({ sheetId }: { sheetId?: string }) {
  const toast = useStore(shownToast);
  const isOnTop = useStore(openSheets).at(-1) === sheetId;
  const current = isOnTop ? toast : undefined;
  const region = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!sheetId) return;
    openSheets.set([...openSheets.get(), sheetId]);
    return () => openSheets.set(openSheets.get().filter((id) => id !== sheetId));
  }, [sheetId]);

  useEffect(() => {
    if (!current) return;
    const dismiss = () => {
      const isInUse = region.current?.querySelector(".toast:hover, :focus");
      if (!isInUse) shownToast.set(undefined);
    };
    const needsAttention = current.undo || current.isError;
    const timer = setInterval(dismiss, needsAttention ? longEnoughToAct : briefly);
    return () => clearInterval(timer);
  }, [current]);

  const undo = () => {
    shownToast.set(undefined);
    if (current?.undo) void perform(current.undo);
  };

  return (
    <div className="toasts" role="status" ref={region}>
      {current && (
        <div className={current.isError ? "toast failed" : "toast"}>
          <span>{current.text}</span>
          {current.undo && (
            <button type="button" onClick={undo}>
              {t("Undo")}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
