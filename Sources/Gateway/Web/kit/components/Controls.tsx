import { type ReactNode, useEffect, useRef, useState } from "react";
import { perform } from "../api/actions";
import { second } from "../core/durations";
import type { Option } from "./Fields";
import { Icon } from "./Icon";

const pauseInTyping = 0.25 * second;

interface SwitchProps {
  label: ReactNode;
  hint?: string;
  /** In a `Form`: read it with `values.flag`. */
  name?: string;
  value?: string;
  defaultChecked?: boolean;
  required?: boolean;
  disabled?: boolean;
  /** On its own: it moves at once, and moves back if the returned promise fails. */
  checked?: boolean;
  onChange?(isOn: boolean): unknown;
}

function Toggle({
  label,
  hint,
  checked,
  onChange,
  className,
  ...rest
}: SwitchProps & { className: string }) {
  const [pending, setPending] = useState<boolean>();

  const change = (isOn: boolean) => {
    const result = onChange?.(isOn);
    if (!(result instanceof Promise)) return;
    setPending(isOn);
    void perform(() => result).then(() => setPending(undefined));
  };

  return (
    <label className={className}>
      <input
        type="checkbox"
        checked={checked === undefined ? undefined : (pending ?? checked)}
        onChange={(event) => change(event.target.checked)}
        {...rest}
      />
      <span className="grow">
        {label}
        {hint && <span className="hint">{hint}</span>}
      </span>
    </label>
  );
}

export const Switch = (props: SwitchProps) => <Toggle className="toggle switch" {...props} />;
export const Checkbox = (props: SwitchProps) => <Toggle className="toggle checkbox" {...props} />;

interface ChoiceProps<Value extends string, Chosen> {
  label: string;
  options: readonly Option<Value>[];
  value: Chosen;
  onChange(value: Chosen): void;
}

/** One of a few, side by side. */
export function Tabs<Value extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value, Value>) {
  return (
    <fieldset className="tabs" aria-label={label}>
      {options.map(([option, title]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {title}
        </button>
      ))}
    </fieldset>
  );
}

/** Any of many, as a filter. */
export function Chips<Value extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value, Value[]>) {
  const toggle = (option: Value) =>
    onChange(value.includes(option) ? value.filter((v) => v !== option) : [...value, option]);
  if (options.length === 0) return null;
  return (
    <fieldset className="chips" aria-label={label}>
      {options.map(([option, title]) => (
        <button
          key={option}
          type="button"
          className="chip"
          aria-pressed={value.includes(option)}
          onClick={() => toggle(option)}
        >
          {title}
        </button>
      ))}
    </fieldset>
  );
}

/** Reports what was typed once the typing pauses. */
export function SearchField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(text: string): void;
}) {
  const [typed, setTyped] = useState<string>();
  const report = useRef(onChange);
  report.current = onChange;

  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      report.current(typed);
      setTyped(undefined);
    }, pauseInTyping);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <div className="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={typed ?? value}
        onChange={(event) => setTyped(event.target.value)}
      />
    </div>
  );
}
