import type { IconName } from "icon-names";
import { type ReactNode, useRef, useState } from "react";
import { toast } from "../core/toast";
import { t } from "../core/translate";
import { Button } from "./Button";
import { Icon } from "./Icon";
import type { Tone } from "./States";

export function Badge({
  tone = "neutral",
  icon,
  children,
}: {
  tone?: Tone;
  icon?: IconName;
  children: ReactNode;
}) {
  return (
    <span className={`badge tone-${tone}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}

/** A figure with its name. Put several in an element of the class `stats`. */
export function Stat({
  label,
  value,
  detail,
}: {
  label: string;
  value: ReactNode;
  detail?: ReactNode;
}) {
  return (
    <div className="stat">
      <span className="small muted">{label}</span>
      <strong>{value}</strong>
      {detail && <span className="small muted">{detail}</span>}
    </div>
  );
}

/** Names and values. Those without a value are left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Progress({ label, value, max }: { label: string; value: number; max: number }) {
  return <progress aria-label={label} value={value} max={Math.max(max, 1)} />;
}

/**
 * A picture on this Magpie, or the icon while there is none.
 * It is a thumbnail unless `className` sizes it.
 */
export function Picture({
  src,
  icon = "image",
  className = "",
}: {
  src?: string | null;
  icon?: IconName;
  className?: string;
}) {
  const [broken, setBroken] = useState<string>();
  return (
    <span className={`picture ${className}`}>
      {src && src !== broken ? (
        <img src={src} alt="" loading="lazy" onError={() => setBroken(src)} />
      ) : (
        <Icon name={icon} />
      )}
    </span>
  );
}

export function Avatar({ src, name }: { src?: string | null; name?: string | null }) {
  return (
    <span className="avatar" aria-hidden>
      {src ? <img src={src} alt="" /> : [...(name ?? "?")][0]?.toUpperCase()}
    </span>
  );
}

export function CopyField({ label, value }: { label: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);

  const copy = async () => {
    input.current?.select();
    // Over plain HTTP there is only the older way.
    if (navigator.clipboard) await navigator.clipboard.writeText(value);
    else document.execCommand("copy");
    toast(t("Copied"));
  };

  return (
    <div className="copy-field">
      <input
        ref={input}
        readOnly
        aria-label={label}
        value={value}
        onFocus={(event) => event.target.select()}
      />
      <Button icon="clipboard" label={t("Copy")} onClick={copy} />
    </div>
  );
}

const sparkline = { width: 64, height: 24, margin: 2 };

/** The shape of a few values, in steps. It is decoration: say the figures beside it. */
export function Sparkline({ values }: { values: (string | number)[] }) {
  const numbers = values.map(Number);
  if (numbers.length < 2) return null;
  const low = Math.min(...numbers);
  const span = Math.max(...numbers) - low || 1;
  const { width, height, margin } = sparkline;
  const stepWidth = (width / numbers.length).toFixed(2);
  const steps = numbers.map((value, index) => {
    const rise = ((value - low) / span) * (height - 2 * margin);
    const y = (height - margin - rise).toFixed(1);
    const moveToLevel = index === 0 ? `M0 ${y}` : `V${y}`;
    return `${moveToLevel}h${stepWidth}`;
  });

  return (
    <svg
      className="sparkline"
      viewBox={`0 0 ${width} ${height}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={steps.join("")} />
    </svg>
  );
}
