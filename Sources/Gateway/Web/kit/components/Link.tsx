import { type AnchorHTMLAttributes, type MouseEvent, useEffect } from "react";
import { navigate } from "../core/router";

const webAddress = /^https?:\/\//i;
/** Browsers take `//host` and `/\host` for another site. */
const pathInApp = /^\/(?![/\\\s])/;

type Props = { to: string; replace?: boolean } & Omit<
  AnchorHTMLAttributes<HTMLAnchorElement>,
  "href" | "onClick"
>;

/**
 * A path stays in the app, and an http(s) address opens a new tab. Anything else is no link at all.
 */
export function Link({ to, replace, children, ...rest }: Props) {
  if (webAddress.test(to)) {
    return (
      <a href={to} target="_blank" rel="noopener noreferrer" {...rest}>
        {children}
      </a>
    );
  }

  if (!pathInApp.test(to)) return <span className={rest.className}>{children}</span>;

  const follow = (event: MouseEvent) => {
    const hasModifier = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (hasModifier) return;
    event.preventDefault();
    navigate(to, { replace });
  };

  return (
    <a href={to} onClick={follow} {...rest}>
      {children}
    </a>
  );
}

export function Redirect({ to }: { to: string }) {
  useEffect(() => navigate(to, { replace: true }), [to]);
  return null;
}
