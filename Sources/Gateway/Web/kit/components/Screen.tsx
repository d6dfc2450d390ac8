import { createContext, type ReactNode, useContext, useEffect } from "react";
import { t } from "../core/language";
import { goBack } from "../core/router";
import { Button } from "./Button";

/** What the frame adds to a screen's header on a phone. */
export const ScreenChrome = createContext<{ shortcuts?: ReactNode; sections?: ReactNode }>({});

interface Props {
  title: string;
  /** For the browser's tab and history, where `title` says too little. */
  documentTitle?: string;
  /** Shows a back button, which leads here when the screen was opened directly. */
  back?: string;
  actions?: ReactNode;
  /** Uses a desktop's whole width. */
  wide?: boolean;
  children: ReactNode;
}

export function Screen({ title, documentTitle = title, back, actions, wide, children }: Props) {
  const { shortcuts, sections } = useContext(ScreenChrome);
  useEffect(() => {
    document.title = `${documentTitle} · Magpie`;
  }, [documentTitle]);
  return (
    <div className={wide ? "screen wide" : "screen"}>
      <header className={back ? "screen-header nested" : "screen-header"}>
        {back && <Button icon="chevron-left" label={t("Back", "Indietro")} onClick={() => goBack(back)} />}
        <h1>{title}</h1>
        {actions}
        {!back && shortcuts}
      </header>
      {!back && sections}
      {children}
    </div>
  );
}

export function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section className="section">
      <header>
        <h2>{title}</h2>
        {action}
      </header>
      {children}
    </section>
  );
}

export function Card({ children }: { children: ReactNode }) {
  return <div className="card">{children}</div>;
}
