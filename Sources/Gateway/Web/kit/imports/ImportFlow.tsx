import { useState } from "react";
import { api, type Input } from "../api/client";
import { useUser } from "../api/session";
import { Checkbox } from "../components/Controls";
import { CurrencySelect, Field, type Option, Select } from "../components/Fields";
import { Form, type FormValues } from "../components/Form";
import { Card } from "../components/Screen";
import { t } from "../core/language";
import { useSearchParam } from "../core/router";
import { ImportProgress } from "./ImportProgress";

type Options = NonNullable<Input<"POST /imports/kinds/{kind}">["query"]>;

interface Props {
  /** The server's import kinds, each with its title. */
  kinds: readonly Option[];
  /** What to tell about the file of each kind. */
  hints?: Record<string, string>;
  offersPrivate?: boolean;
  /** Where the imported things can be seen. */
  donePath: string;
}

const automatic: Option = ["", t("Automatic", "Automatico")];

/** Choose a file, see what would happen, confirm. The import's id is in the address, so it survives a reload. */
export function ImportFlow({ kinds, hints, offersPrivate, donePath }: Props) {
  const [id, setId] = useSearchParam("import");
  const [kind, setKind] = useState(kinds[0]?.[0] ?? "");
  const [file, setFile] = useState<File>();
  const user = useUser();
  if (id) return <ImportProgress id={id} onChange={setId} donePath={donePath} />;
  const preview = async (values: FormValues) => {
    if (!file) return;
    const query: Options = {
      dryRun: true,
      currency: values.optional("currency"),
      decimalMark: values.optional("decimalMark") as Options["decimalMark"],
      dateOrder: values.optional("dateOrder") as Options["dateOrder"],
      encoding: values.optional("encoding"),
      private: values.flag("private"),
    };
    setId((await api("POST /imports/kinds/{kind}", { kind, query, body: file })).id);
  };
  return (
    <Card>
      <Form submit={t("Preview", "Anteprima")} onSubmit={preview}>
        {kinds.length > 1 && (
          <Select
            label={t("Source", "Origine")}
            options={kinds}
            value={kind}
            onChange={(event) => setKind(event.target.value)}
          />
        )}
        <Field
          label={t("File", "File")}
          type="file"
          required
          hint={hints?.[kind]}
          onChange={(event) => setFile(event.target.files?.[0])}
        />
        {offersPrivate && <Checkbox name="private" label={t("Keep them private", "Tienili privati")} />}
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
      </Form>
    </Card>
  );
}
