import { Link, language, switchLanguage } from "kit";
import { type ReactNode, useEffect } from "react";

/** The page around signing in and its relatives. */
export function Entry({ title, children }: { title: string; children: ReactNode }) {
  useEffect(() => {
    document.title = `${title} · Magpie`;
  }, [title]);
  return (
    <div className="entry">
      <div className="cluster spread">
        <Link to="/" className="brand">
          <img src="/icon.svg" alt="" />
          Magpie
        </Link>
        <LanguageSwitch />
      </div>
      <h1>{title}</h1>
      {children}
    </div>
  );
}

export function LanguageSwitch() {
  const other = language === "it" ? "en" : "it";
  return (
    <button type="button" className="button quiet compact" lang={other} onClick={() => switchLanguage(other)}>
      {other === "it" ? "Italiano" : "English"}
    </button>
  );
}
