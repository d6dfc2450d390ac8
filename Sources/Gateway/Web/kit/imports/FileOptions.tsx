import type { ReactNode } from "react";
import type { Input } from "../api/client";
import { useUser } from "../api/session";
import { CurrencySelect, type Option, Select } from "../components/Fields";
import type { FormValues } from "../components/Form";
import { t } from "../core/translate";
import { dateOrders, decimalMarks, encodings } from "./tableLabels";

export type ReadingOptions = NonNullable<Input<"POST /imports/kinds/{kind}">["query"]>;

const automatic: Option = ["", t("Automatic")];

export function readFileOptions(values: FormValues): ReadingOptions {
  return {
    currency: values.optional("currency"),
    decimalMark: values.optional("decimalMark") as ReadingOptions["decimalMark"],
    dateOrder: values.optional("dateOrder") as ReadingOptions["dateOrder"],
    encoding: values.optional("encoding"),
    marketplace: values.optional("marketplace"),
  };
}

/** Fields for what a file may leave in doubt. */
export function FileOptions({ children }: { children?: ReactNode }) {
  const user = useUser();
  return (
    <details>
      <summary>{t("If the file does not say")}</summary>
      <div className="stack">
        <CurrencySelect name="currency" label={t("Currency")} defaultValue={user?.homeCurrency} />
        <Select name="decimalMark" label={t("Decimals")} options={[automatic, ...decimalMarks]} />
        <Select name="dateOrder" label={t("Dates")} options={[automatic, ...dateOrders]} />
        <Select name="encoding" label={t("Encoding")} options={[automatic, ...encodings]} />
        {children}
      </div>
    </details>
  );
}
