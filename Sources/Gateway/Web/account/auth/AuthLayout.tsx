import { Link, language, languages, nativeName, switchLanguage, t, tagOf } from "kit";
import { type ReactNode, useEffect } from "react";

/** The page around the forms for signing in, registering and resetting a password. */
export function AuthLayout({ title, children }: { title: string; children: ReactNode }) {
  useEffect(() => {
    document.title = `${title} · Magpie`;
  }, [title]);

  return (
    <div className="auth">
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
  return (
    <select
      className="auth-language"
      aria-label={t("Language")}
      value={language}
      onChange={({ target }) => switchLanguage(target.value)}
    >
      {languages.map((name) => (
        <option key={name} value={name} lang={tagOf(name)}>
          {nativeName(name)}
        </option>
      ))}
    </select>
  );
}
