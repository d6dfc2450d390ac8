import { type ReactNode, useState } from "react";
import { api } from "../api/client";
import { Checkbox } from "../components/Controls";
import { Field, type Option, Select } from "../components/Fields";
import { Form, type FormValues } from "../components/Form";
import { Card } from "../components/Screen";
import { useSearchParam } from "../core/router";
import { t } from "../core/translate";
import { FileOptions, readFileOptions } from "./FileOptions";
import { ImportProgress } from "./ImportProgress";
import { TableReading } from "./TableReading";
import { useFileReading } from "./useFileReading";

interface Props {
  /** The server's import kinds, each with its title. */
  kinds: readonly Option[];
  /** What to tell about the file of each kind. */
  hints?: Record<string, string>;
  offersPrivate?: boolean;
  isUsuallyPrivate?: boolean;
  /** Where the imported things can be seen. */
  donePath: string;
  /** More fields for what a file may not say. */
  children?: ReactNode;
}

/**
 * Choose a file, see what would happen, confirm.
 * The import's id is in the address, so it survives a reload.
 */
export function ImportFlow({
  kinds,
  hints,
  offersPrivate,
  isUsuallyPrivate,
  donePath,
  children,
}: Props) {
  const [id, setId] = useSearchParam("import");
  const [kind, setKind] = useState(kinds[0]?.[0] ?? "");
  const [file, setFile] = useState<File>();
  const reading = useFileReading(() => setId(""));

  const preview = async (values: FormValues) => {
    if (!file) return;
    await reading.start(
      {
        preview: (query) => api("POST /imports/kinds/{kind}/preview", { kind, query, body: file }),
        async read(query) {
          const started = await api("POST /imports/kinds/{kind}", { kind, query, body: file });
          setId(started.id);
        },
      },
      { dryRun: true, ...readFileOptions(values), private: values.flag("private") },
    );
  };

  const leavePreview = (id: string) => {
    reading.clear();
    setId(id);
  };

  return (
    <>
      {!id && (
        <Card>
          <Form submit={t("Preview")} onSubmit={preview}>
            {kinds.length > 1 && (
              <Select
                label={t("Source")}
                options={kinds}
                value={kind}
                onChange={(event) => setKind(event.target.value)}
              />
            )}
            <Field
              label={t("File")}
              type="file"
              required
              hint={hints?.[kind]}
              onChange={(event) => setFile(event.target.files?.[0])}
            />
            {offersPrivate && (
              <Checkbox
                key={String(isUsuallyPrivate)}
                defaultChecked={isUsuallyPrivate}
                name="private"
                label={t("Keep them private")}
              />
            )}
            <FileOptions>{children}</FileOptions>
          </Form>
        </Card>
      )}
      <TableReading reading={reading} />
      {id && <ImportProgress id={id} onChange={leavePreview} donePath={donePath} />}
    </>
  );
}
