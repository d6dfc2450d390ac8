import type { SubscriptionScan } from "api-types";
import {
  api,
  Card,
  Field,
  FileOptions,
  Form,
  type FormValues,
  readFileOptions,
  Screen,
  TableReading,
  t,
  useFileReading,
} from "kit";
import { useState } from "react";
import { Proposals } from "./Proposals";

/** Several e-mails go as one mailbox, so that they are compared with each other. */
function joined(files: File[]): Blob {
  if (files.length === 1 && files[0]) return files[0];
  if (!files.every(({ name }) => /\.eml$/i.test(name))) {
    throw new Error(t("Choose one statement, or put several in a ZIP file."));
  }
  return new Blob(files.flatMap((file) => ["From - Thu Jan  1 00:00:00 1970\n", file, "\n\n"]));
}

export default function Find() {
  const [files, setFiles] = useState<File[]>([]);
  const [scan, setScan] = useState<SubscriptionScan>();
  const reading = useFileReading(() => setScan(undefined));

  const read = async (values: FormValues) => {
    setScan(undefined);
    const body = joined(files);
    await reading.start(
      {
        preview: (query) => api("POST /subscriptions/scan/preview", { query, body }),
        read: async (query) => setScan(await api("POST /subscriptions/scan", { query, body })),
      },
      readFileOptions(values),
    );
  };

  return (
    <Screen title={t("Find subscriptions")} back="/subscriptions/all">
      <Card>
        <Form submit={t("Look for renewals")} onSubmit={read}>
          <Field
            type="file"
            multiple
            required
            label={t("Bank statement or receipts")}
            hint={t(
              "CSV, XLSX, OFX, CAMT.053 or .eml. Two years show the yearly ones too. The files are not kept.",
            )}
            onChange={(event) => setFiles([...(event.target.files ?? [])])}
          />
          <FileOptions />
        </Form>
      </Card>
      <TableReading reading={reading} />
      {scan && <Proposals scan={scan} />}
    </Screen>
  );
}
