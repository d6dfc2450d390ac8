import { useEffect, useRef, useState } from "react";
import { formats } from "../core/region";
import { t } from "../core/translate";
import { decimalMarkOf, readingsOf, spelledOut } from "../core/typedNumber";
import { Button } from "./Button";
import { type FieldProps, useField } from "./Fields";
import { exactName } from "./Form";

const usersMark = decimalMarkOf(formats.numberLocale);
const examples = { decimal: 12.99, grouped: 1200 };

const asTyped = (number: string) => number.replace(".", usersMark);

interface Props extends Omit<FieldProps, "defaultValue" | "value" | "onChange"> {
  name: string;
  /** As the API writes it. */
  defaultValue?: string | number;
  /** Gets the number as the API writes it, or "" while the text is unreadable or in doubt. */
  onChange?(number: string): void;
}

/**
 * An amount or a quantity, typed in any country's way.
 * Read it with `values.amount` or `values.number`.
 */
export function AmountField({ defaultValue = "", onChange, hint, ...props }: Props) {
  const initial = {
    text: asTyped(String(defaultValue)),
    number: String(defaultValue),
  };
  const [typed, setTyped] = useState<typeof initial>();
  const [wasRefused, setRefused] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const { text, number } = typed ?? initial;
  const readings = readingsOf(text);
  const needsChoice = !number && readings.length > 1;
  const errorMessage = needsChoice
    ? t("Which do you mean?")
    : t("Write a number, such as {decimal} or {grouped}.", examples);
  const isUnreadable = !number && text.trim() !== "";

  const setReading = (text: string, number: string) => {
    setTyped({ text, number });
    setRefused(false);
    onChange?.(number);
  };

  const read = (text: string) => {
    const [reading = "", secondReading] = readingsOf(text, usersMark);
    const isAmbiguous = secondReading !== undefined;
    setReading(text, isAmbiguous ? "" : reading);
  };

  useEffect(
    () => input.current?.setCustomValidity(isUnreadable ? errorMessage : ""),
    [isUnreadable, errorMessage],
  );

  useEffect(() => {
    const form = input.current?.form;
    const clear = () => setTyped(undefined);
    form?.addEventListener("reset", clear);
    return () => form?.removeEventListener("reset", clear);
  }, []);

  const isRewritten = !!number && text.trim() !== asTyped(number);
  const alternatives = readings.filter((reading) => reading !== number);

  const choiceButton = (reading: string) => {
    const shown = spelledOut(reading, usersMark);
    return (
      <Button key={reading} small onClick={() => setReading(asTyped(reading), reading)}>
        {needsChoice ? shown : t("No, {number}", { number: shown })}
      </Button>
    );
  };

  const interpretation = (needsChoice || isRewritten) && (
    <span className="cluster" role="status">
      {needsChoice
        ? errorMessage
        : t("Read as {number}", { number: spelledOut(number, usersMark) })}
      {alternatives.map(choiceButton)}
    </span>
  );
  const { control, wrap } = useField(
    { ...props, hint: interpretation || hint },
    wasRefused && !needsChoice ? errorMessage : undefined,
  );

  return wrap(
    <>
      <input
        inputMode="decimal"
        autoComplete="off"
        {...control}
        aria-invalid={control["aria-invalid"] || wasRefused}
        ref={input}
        value={text}
        onChange={({ target }) => read(target.value)}
        onInvalid={(event) => {
          if (!isUnreadable) return;
          // The browser's own bubble would cover the choices.
          event.preventDefault();
          event.currentTarget.focus();
          setRefused(true);
        }}
      />
      <input type="hidden" name={exactName(props.name)} value={number} />
    </>,
  );
}
