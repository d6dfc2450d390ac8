import {
  api,
  Badge,
  Card,
  Checkbox,
  Field,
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
  useQuery,
  useSearchParam,
} from "kit";
import { useEffect } from "react";
import { FirstChecks } from "./parts/FirstChecks";
import { proposeMinimumDrop } from "./tracking/start";

const kinds: Option[] = [
  ["urls", t("Links or a spreadsheet")],
  ["changedetection", "changedetection.io"],
  ["keepa", "Keepa"],
  ["pricebuddy", "PriceBuddy"],
  ["magpie", "Magpie"],
];
const hints = {
  urls: t(
    "A link or an ASIN a line, or a CSV or XLSX table. Edit the export from below to change many products at once.",
  ),
  changedetection: t("Its backup, a ZIP file. The price history comes along."),
  keepa: t("Its CSV or XLSX export, or product JSON from its API, which has the price history."),
  pricebuddy: t(
    "What it answers at /api/products?include=tags,urls&per_page=100, saved as a file.",
  ),
  magpie: t("The JSON export from below."),
};
const formats = [
  ["csv", t("Tracked products"), "CSV"],
  ["history-csv", t("Every change of price"), "CSV"],
  ["json", t("Products with their histories"), "JSON"],
] as const;

const amazonWishList = /^\S*amazon\.\S*\/(wishlist|registry)\/\S*$/;

async function download(format: (typeof formats)[number][0]) {
  const file = await fetchFile("GET /trackings/export", { query: { format } });
  saveFile(file, file.name);
}

export default function ImportExport() {
  const [importId, setImportId] = useSearchParam("import");
  const isUsuallyPrivate = useQuery("GET /prices/preferences").data?.private || undefined;
  useEffect(() => void proposeMinimumDrop().catch(() => undefined), []);

  const previewPasted = async (values: FormValues) => {
    const text = values.text("links");
    const kind = amazonWishList.test(text) ? "amazon-wishlist" : "urls";
    const query = { dryRun: true, private: values.flag("private") };
    const body = new Blob([text]);
    const started = await api("POST /imports/kinds/{kind}", { kind, query, body });
    setImportId(started.id);
  };

  return (
    <Screen title={t("Import and export")}>
      <FirstChecks isExpected={!!importId} />
      <ImportFlow
        kinds={kinds}
        hints={hints}
        offersPrivate
        isUsuallyPrivate={isUsuallyPrivate}
        donePath="/tracked"
      >
        <Field name="marketplace" label={t("Amazon shop, for ASINs")} placeholder="amazon.de" />
      </ImportFlow>
      {!importId && (
        <>
          <Section title={t("Or paste")}>
            <Card>
              <Form submit={t("Preview the links")} onSubmit={previewPasted}>
                <TextArea
                  name="links"
                  label={t("Links, or one public Amazon wish list")}
                  required
                />
                <Checkbox
                  key={String(isUsuallyPrivate)}
                  defaultChecked={isUsuallyPrivate}
                  name="private"
                  label={t("Keep them private")}
                />
              </Form>
            </Card>
          </Section>
          <Section title={t("Export")}>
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
