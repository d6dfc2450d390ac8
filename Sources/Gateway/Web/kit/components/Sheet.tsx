import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { createStore, useStore } from "../core/store";
import { t } from "../core/translate";
import { Button } from "./Button";
import { Toasts } from "./Toasts";

interface Props {
  title: string;
  onClose(): void;
  fullScreen?: boolean;
  children: ReactNode;
}

/** A modal that is open while it is rendered: a bottom sheet on a phone, a dialog elsewhere. */
export function Sheet({ title, onClose, fullScreen, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [opener] = useState(document.activeElement);

  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, [opener]);

  return createPortal(
    <dialog
      ref={dialog}
      className={fullScreen ? "sheet full-screen" : "sheet"}
      aria-labelledby={titleId}
      onClose={(event) => event.target === dialog.current && onClose()}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
    >
      <div className="sheet-body">
        <header>
          <h2 id={titleId}>{title}</h2>
          <Button icon="x-lg" label={t("Close")} onClick={onClose} />
        </header>
        {children}
      </div>
      <Toasts sheetId={titleId} />
    </dialog>,
    document.body,
  );
}

interface Question {
  title: string;
  text?: string;
  /** The verb on the button. */
  action: string;
}

const question = createStore<(Question & { answer(isYes: boolean): void }) | undefined>(undefined);

/** Asks before something that cannot be undone. */
export function confirmAction(asked: Question): Promise<boolean> {
  return new Promise((answer) => question.set({ ...asked, answer }));
}

export function Confirmation() {
  const current = useStore(question);
  if (!current) return null;

  const answer = (isYes: boolean) => () => {
    question.set(undefined);
    current.answer(isYes);
  };

  return (
    <Sheet title={current.title} onClose={answer(false)}>
      {current.text && <p className="muted">{current.text}</p>}
      <div className="cluster end">
        <Button onClick={answer(false)}>{t("Cancel")}</Button>
        <Button kind="danger" onClick={answer(true)}>
          {current.action}
        </Button>
      </div>
    </Sheet>
  );
}
