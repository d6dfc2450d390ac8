import {
  api,
  Button,
  Card,
  Field,
  Form,
  type FormValues,
  fetchFile,
  ImportFlow,
  Screen,
  Section,
  saveFile,
  t,
  useSearchParam,
} from "kit";

const columns = "name, quantity, unit, expiresOn, opened, pantry, category, barcode, description";

export default function ImportExport() {
  const [running, setRunning] = useSearchParam("import");

  const fromGrocy = async (values: FormValues) => {
    const body = { url: values.text("url"), apiKey: values.text("apiKey"), dryRun: true };
    const started = await api("POST /pantry/grocy-imports", { body });
    setRunning(started.id);
  };

  const download = async () => {
    const file = await fetchFile("GET /pantry/export");
    saveFile(file, file.name);
  };

  return (
    <Screen title={t("Import and export")} back="/pantry/household">
      <ImportFlow
        kinds={[
          ["pantry-csv", "CSV, XLSX"],
          ["grocy", t("Grocy’s stock file")],
        ]}
        hints={{
          "pantry-csv": t("CSV or XLSX. Only the first column is needed: {columns}", { columns }),
          grocy: t("What Grocy answers at /api/stock, saved as a file."),
        }}
        donePath="/pantry"
      />
      {!running && (
        <>
          <Section title="Grocy">
            <Card>
              <Form submit={t("Read from Grocy")} onSubmit={fromGrocy}>
                <Field name="url" type="url" label={t("Address")} required />
                <Field
                  name="apiKey"
                  label={t("API key")}
                  hint={t("It is not kept.")}
                  required
                  autoComplete="off"
                />
              </Form>
            </Card>
          </Section>
          <Button icon="download" onClick={download}>
            {t("Export the stock as CSV")}
          </Button>
        </>
      )}
    </Screen>
  );
}
