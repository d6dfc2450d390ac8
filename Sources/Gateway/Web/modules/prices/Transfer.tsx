import {
  api,
  Badge,
  Card,
  Checkbox,
  Form,
  type FormValues,
  fetchFile,
  ImportFlow,
  List,
  type Option,
  Row,
  Screen,
  Section,
  saveFile,
  TextArea,
  t,
  useSearchParam,
} from "kit";

const kinds: Option[] = [
  ["urls", t("Links or a spreadsheet", "Link o un foglio di calcolo")],
  ["changedetection", "changedetection.io"],
  ["keepa", "Keepa"],
  ["magpie", "Magpie"],
];
const hints = {
  urls: t(
    "A link a line, or CSV or XLSX with the columns url, target, percent, currency and tags.",
    "Un link per riga, oppure CSV o XLSX con le colonne url, target, percent, currency e tags.",
  ),
  changedetection: t(
    "Its backup, a ZIP file. The price history comes along.",
    "Il suo backup, un file ZIP. Lo storico dei prezzi è incluso.",
  ),
  keepa: t(
    "Product JSON from Keepa’s API, with its price history.",
    "Il JSON dei prodotti dall’API di Keepa, con lo storico dei prezzi.",
  ),
  magpie: t("The JSON export from below.", "L’esportazione JSON qui sotto."),
};
const formats = [
  ["csv", t("Tracked products", "Prodotti seguiti"), "CSV"],
  ["history-csv", t("Every change of price", "Ogni variazione di prezzo"), "CSV"],
  ["json", t("Products with their histories", "Prodotti con il loro storico"), "JSON"],
] as const;

async function download(format: (typeof formats)[number][0]) {
  const file = await fetchFile("GET /trackings/export", { query: { format } });
  saveFile(file, file.name);
}

export default function Transfer() {
  const [importId, setImportId] = useSearchParam("import");
  const previewPasted = async (values: FormValues) => {
    const text = values.text("links");
    const kind = /^\S*amazon\.\S*\/(wishlist|registry)\/\S*$/.test(text) ? "amazon-wishlist" : "urls";
    const query = { dryRun: true, private: values.flag("private") };
    setImportId((await api("POST /imports/kinds/{kind}", { kind, query, body: new Blob([text]) })).id);
  };
  return (
    <Screen title={t("Import and export", "Importa ed esporta")} back="/tracked">
      <ImportFlow kinds={kinds} hints={hints} offersPrivate donePath="/tracked" />
      {!importId && (
        <>
          <Section title={t("Or paste", "Oppure incolla")}>
            <Card>
              <Form submit={t("Preview the links", "Anteprima dei link")} onSubmit={previewPasted}>
                <TextArea
                  name="links"
                  label={t(
                    "Links, or one public Amazon wish list",
                    "Dei link, o una lista dei desideri pubblica di Amazon",
                  )}
                  required
                />
                <Checkbox name="private" label={t("Keep them private", "Tienili privati")} />
              </Form>
            </Card>
          </Section>
          <Section title={t("Export", "Esporta")}>
            <List>
              {formats.map(([format, title, type]) => (
                <Row
                  key={format}
                  icon="download"
                  title={title}
                  value={<Badge>{type}</Badge>}
                  onClick={() => download(format)}
                />
              ))}
            </List>
          </Section>
        </>
      )}
    </Screen>
  );
}
