import {
  createContext,
  type ReactNode,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
} from "react";
import { goBack } from "../core/router";
import { t } from "../core/translate";
import { Button } from "./Button";

/** What the frame adds to a screen's header on a phone. */
export const HeaderExtras = createContext<{ shortcuts?: ReactNode; sections?: ReactNode }>({});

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

/** In some languages, a main screen's large title does not fit beside the buttons. */
function shrinkIfClipped(heading: HTMLElement) {
  heading.classList.remove("long");
  heading.classList.toggle("long", heading.scrollWidth > heading.clientWidth);
}

export function Screen({ title, documentTitle = title, back, actions, wide, children }: Props) {
  const { shortcuts, sections } = useContext(HeaderExtras);

  useEffect(() => {
    document.title = `${documentTitle} · Magpie`;
  }, [documentTitle]);

  const heading = useRef<HTMLHeadingElement>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another title needs another measure.
  useLayoutEffect(() => {
    if (heading.current && !back) shrinkIfClipped(heading.current);
  }, [title, back]);

  return (
    <div className={wide ? "screen wide" : "screen"}>
      <header className={back ? "screen-header nested" : "screen-header"}>
        {back && <Button icon="chevron-left" label={t("Back")} onClick={() => goBack(back)} />}
        <h1 ref={heading}>{title}</h1>
        {actions}
        {!back && shortcuts}
      </header>
      {!back && sections}
      {children}
    </div>
  );
}

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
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
