import { createContext, type FormEvent, type ReactNode, useState } from "react";
import { refreshQueries } from "../api/cache";
import { ApiError, messageOf } from "../api/problem";
import { Notice } from "./States";

/** Where an `AmountField` keeps the number that it read from its text. */
export const exactName = (name: string) => `${name}:exact`;

/** What was entered, by each field's `name`. */
export class FormValues {
  constructor(private readonly data: FormData) {}
  /** Exactly as typed, for passwords. */
  raw = (name: string) => String(this.data.get(name) ?? "");
  text = (name: string) => this.raw(name).trim();
  optional = (name: string) => this.text(name) || undefined;
  amount = (name: string) => this.text(this.data.has(exactName(name)) ? exactName(name) : name);
  number = (name: string) => Number(this.amount(name));
  flag = (name: string) => this.data.has(name);
  all = (name: string) => this.data.getAll(name).map(String);
}

export const FormFailure = createContext<{ field?: string; message: string } | undefined>(
  undefined,
);

interface Props {
  /** The words on the button. */
  submit: string;
  onSubmit(values: FormValues): unknown;
  /** Called once `onSubmit` has worked and the screen's data is fresh. */
  onDone?(): void;
  danger?: boolean;
  /** One field and its button, side by side. */
  inline?: boolean;
  /** Empties the fields afterwards. */
  reset?: boolean;
  /** More buttons, beside the main one. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** The field of that name, or its first part: a refusal of `cost` belongs at `cost.amount`. */
function inputFor(field: string, form: HTMLFormElement) {
  const inputs = [...form.querySelectorAll<HTMLInputElement>(".field [name]")];
  return (
    inputs.find(({ name }) => name === field) ??
    inputs.find(({ name }) => name.startsWith(`${field}.`))
  );
}

/** A refusal is shown at the field whose `name` the server gives, or else above the button. */
export function Form({
  submit,
  onSubmit,
  onDone,
  danger,
  inline,
  reset,
  actions,
  children,
}: Props) {
  const [failure, setFailure] = useState<{ field?: string; message: string }>();

  // A refusal is about the text that was sent, and would hide what the field says of the new one.
  const dropOutdatedFailure = ({ target }: FormEvent) => {
    const { name } = target as HTMLInputElement;
    if (name && name === failure?.field) setFailure(undefined);
  };

  const [isBusy, setBusy] = useState(false);

  const send = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    event.stopPropagation();
    if (isBusy) return;
    const form = event.currentTarget;
    setBusy(true);
    setFailure(undefined);
    try {
      await onSubmit(new FormValues(new FormData(form)));
      if (reset) form.reset();
      await refreshQueries();
      onDone?.();
    } catch (error) {
      const field = error instanceof ApiError ? error.field : undefined;
      const input = field ? inputFor(field, form) : undefined;
      input?.focus();
      setFailure({ field: input?.name, message: messageOf(error) });
    }
    setBusy(false);
  };

  return (
    <form
      onChange={dropOutdatedFailure}
      className={inline ? "form inline" : "form"}
      onSubmit={send}
    >
      <FormFailure.Provider value={failure}>{children}</FormFailure.Provider>
      {failure && !failure.field && <Notice tone="bad">{failure.message}</Notice>}
      <div className="form-actions">
        {actions}
        <button
          type="submit"
          className={danger ? "button danger" : "button primary"}
          aria-busy={isBusy}
        >
          {submit}
        </button>
      </div>
    </form>
  );
}
