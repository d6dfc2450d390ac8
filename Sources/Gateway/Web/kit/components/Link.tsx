import { type AnchorHTMLAttributes, type MouseEvent, useEffect } from "react";
import { navigate } from "../core/router";

type Props = { to: string; replace?: boolean } & Omit<AnchorHTMLAttributes<HTMLAnchorElement>, "href" | "onClick">;

/** A path stays in the app, and an http(s) address opens a new tab. Anything else is no link at all. */
export function Link({ to, replace, children, ...rest }: Props) {
  if (/^https?:\/\//i.test(to))
    return (
      <a href={to} target="_blank" rel="noopener noreferrer" {...rest}>
        {children}
      </a>
    );
  if (!/^\/(?![/\\\s])/.test(to)) return <span className={rest.className}>{children}</span>;
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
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
