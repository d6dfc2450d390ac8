import { useState } from "react";
import { api } from "../api/client";
import { Checkbox } from "../components/Controls";
import { Field, type Option, Select } from "../components/Fields";
import { Form, type FormValues } from "../components/Form";
import { Card } from "../components/Screen";
import { t } from "../core/language";
import { useSearchParam } from "../core/router";
import { FileOptions, readFileOptions } from "./FileOptions";
import { ImportProgress } from "./ImportProgress";

interface Props {
  /** The server's import kinds, each with its title. */
  kinds: readonly Option[];
  /** What to tell about the file of each kind. */
  hints?: Record<string, string>;
  offersPrivate?: boolean;
  /** Where the imported things can be seen. */
  donePath: string;
}

/** Choose a file, see what would happen, confirm. The import's id is in the address, so it survives a reload. */
export function ImportFlow({ kinds, hints, offersPrivate, donePath }: Props) {
  const [id, setId] = useSearchParam("import");
  const [kind, setKind] = useState(kinds[0]?.[0] ?? "");
  const [file, setFile] = useState<File>();
  if (id) return <ImportProgress id={id} onChange={setId} donePath={donePath} />;
  const preview = async (values: FormValues) => {
    if (!file) return;
    const query = {
      dryRun: true,
      ...readFileOptions(values),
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
        <FileOptions />
      </Form>
    </Card>
  );
}
