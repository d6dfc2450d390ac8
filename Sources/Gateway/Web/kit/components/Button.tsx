import type { IconName } from "icon-names";
import type { ReactNode } from "react";
import { type Action, useAction } from "../api/actions";
import { Icon } from "./Icon";
import { Link } from "./Link";

interface Props {
  children?: ReactNode;
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  kind?: "primary" | "plain" | "quiet" | "danger";
  small?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  /** Makes it a link. */
  to?: string;
  /**
   * While a returned promise runs the button is busy.
   * Then the screen's data is refreshed, or the error shown.
   */
  onClick?: Action;
}

export function Button({
  children,
  icon,
  label,
  kind,
  small,
  pressed,
  disabled,
  to,
  onClick,
}: Props) {
  const [run, isBusy] = useAction();
  const classes = [
    "button",
    kind ?? (children ? "plain" : "quiet"),
    small && "compact",
    !children && "round",
  ];
  const shared = {
    className: classes.filter(Boolean).join(" "),
    "aria-label": label,
    title: label,
  };
  const content = (
    <>
      {icon && <Icon name={icon} />}
      {children}
    </>
  );
  if (to) {
    return (
      <Link to={to} {...shared}>
        {content}
      </Link>
    );
  }

  return (
    <button
      type="button"
      {...shared}
      disabled={disabled}
      aria-pressed={pressed}
      aria-busy={isBusy}
      onClick={() => onClick && run(onClick)}
    >
      {content}
    </button>
  );
}

interface FileProps {
  children: ReactNode;
  icon?: IconName;
  accept?: string;
  onFile(file: File): unknown;
}

export function FileButton({ children, icon = "upload", accept, onFile }: FileProps) {
  const [run, isBusy] = useAction();
  return (
    <label className="button plain" aria-busy={isBusy}>
      <Icon name={icon} />
      {children}
      <input
        type="file"
        className="visually-hidden"
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) run(() => onFile(file));
          target.value = "";
        }}
      />
    </label>
  );
}
