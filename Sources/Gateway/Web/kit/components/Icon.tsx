import type { IconName } from "icon-names";

/** A Bootstrap icon. Without a `label` it is decoration. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  const className = `icon icon-${name}`;
  return label ? (
    <span className={className} role="img" aria-label={label} />
  ) : (
    <span className={className} aria-hidden />
  );
}
