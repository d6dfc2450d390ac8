import type { Input } from "../api/client";
import { useUser } from "../api/session";
import { CurrencySelect, Field, type Option, Select } from "../components/Fields";
import type { FormValues } from "../components/Form";
import { t } from "../core/language";

type Options = NonNullable<Input<"POST /imports/kinds/{kind}">["query"]>;

const automatic: Option = ["", t("Automatic", "Automatico")];

export function readFileOptions(values: FormValues): Options {
  return {
    currency: values.optional("currency"),
    decimalMark: values.optional("decimalMark") as Options["decimalMark"],
    dateOrder: values.optional("dateOrder") as Options["dateOrder"],
    encoding: values.optional("encoding"),
  };
}

/** Fields for what a file may leave in doubt. */
export function FileOptions() {
  const user = useUser();
  return (
    <details>
      <summary>{t("If the file does not say", "Se il file non lo indica")}</summary>
      <div className="stack">
        <CurrencySelect name="currency" label={t("Currency", "Valuta")} defaultValue={user?.homeCurrency} />
        <Select
          name="decimalMark"
          label={t("Decimals", "Decimali")}
          options={[automatic, ["point", "1,234.56"], ["comma", "1.234,56"]]}
        />
        <Select
          name="dateOrder"
          label={t("Dates", "Date")}
          options={[automatic, ["day-first", "31/12/2027"], ["month-first", "12/31/2027"]]}
        />
        <Field name="encoding" label={t("Encoding", "Codifica")} placeholder="windows-1252" />
      </div>
    </details>
  );
}
