import {
  type InputHTMLAttributes,
  type ReactNode,
  type SelectHTMLAttributes,
  type TextareaHTMLAttributes,
  useContext,
  useId,
} from "react";
import { displayName } from "../core/format";
import { FormFailure } from "./Form";

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  name?: string;
  autoFocus?: boolean;
}

export type Option<Value extends string = string> = readonly [value: Value, title: string];
export type FieldProps = Labelled & InputHTMLAttributes<HTMLInputElement>;

/** `ownError` is for a field that checks its text itself. */
export function useField<Props extends Labelled>(
  { label, hint, hideLabel, ...rest }: Props,
  ownError?: string,
) {
  const id = useId();
  const failure = useContext(FormFailure);
  const isRefusedHere = !!rest.name && failure?.field === rest.name;
  const refusal = isRefusedHere ? failure?.message : undefined;
  const error = ownError ?? refusal;
  const note = error ?? hint;
  const control = {
    id,
    "aria-invalid": !!error,
    "aria-describedby": note ? `${id}-note` : undefined,
    "data-autofocus": rest.autoFocus,
    ...rest,
  };

  const wrap = (input: ReactNode) => (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      {input}
      {note && (
        <div
          id={`${id}-note`}
          className={error ? "small bad" : "small muted"}
          role={error ? "alert" : undefined}
        >
          {note}
        </div>
      )}
    </div>
  );

  return { control, wrap };
}

export function Field(props: FieldProps) {
  const { control, wrap } = useField(props);
  return wrap(<input {...control} />);
}

export function TextArea(props: Labelled & TextareaHTMLAttributes<HTMLTextAreaElement>) {
  const { control, wrap } = useField(props);
  return wrap(<textarea rows={3} {...control} />);
}

type SelectProps = Labelled & SelectHTMLAttributes<HTMLSelectElement>;

export function Select({ options, ...props }: SelectProps & { options: readonly Option[] }) {
  const { control, wrap } = useField(props);
  return wrap(
    <select {...control}>
      {options.map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>,
  );
}

/** What the browser knows of currencies or time zones. */
export function supportedValues(kind: "currency" | "timeZone"): string[] {
  const intl = Intl as { supportedValuesOf?(kind: string): string[] };
  return intl.supportedValuesOf?.(kind) ?? [];
}

function currencyOption(code: string): Option {
  if (!code) return [code, "—"];
  return [code, `${code} · ${displayName("currency", code)}`];
}

export function CurrencySelect(props: SelectProps) {
  const chosen = String(props.value ?? props.defaultValue ?? "EUR");
  const codes = new Set([chosen, "EUR", "USD", "GBP", "CHF", ...supportedValues("currency")]);
  return <Select options={[...codes].map(currencyOption)} {...props} />;
}
