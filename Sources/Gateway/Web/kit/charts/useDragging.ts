import { type PointerEvent, useState } from "react";

const shortestDrag = 12;

/**
 * Follows a mouse that is dragged across an element. A finger is left to scroll and to read values.
 */
export function useDragging(onDone: (from: number, to: number) => void) {
  const [drag, setDrag] = useState<{ start: number; end: number }>();
  const place = (event: PointerEvent) =>
    event.clientX - event.currentTarget.getBoundingClientRect().left;
  const selection = drag && {
    left: Math.min(drag.start, drag.end),
    width: Math.abs(drag.end - drag.start),
  };
  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.pointerType !== "mouse" || event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ start: place(event), end: place(event) });
    },
    onPointerMove: (event: PointerEvent) => drag && setDrag({ ...drag, end: place(event) }),
    onPointerCancel: () => setDrag(undefined),
    onPointerUp() {
      setDrag(undefined);
      if (selection && selection.width >= shortestDrag) {
        onDone(selection.left, selection.left + selection.width);
      }
    },
  };
  return { selection, handlers };
}
