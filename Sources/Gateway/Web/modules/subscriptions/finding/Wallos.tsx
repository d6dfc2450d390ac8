import { ImportFlow, Screen, t } from "kit";

export default function Wallos() {
  const hint = t(
    "The CSV or JSON file from your Wallos profile page.",
    "Il file CSV o JSON dalla pagina del tuo profilo Wallos.",
  );
  return (
    <Screen title={t("Import from Wallos", "Importa da Wallos")} back="/subscriptions/all">
      <ImportFlow kinds={[["wallos", "Wallos"]]} hints={{ wallos: hint }} donePath="/subscriptions/all" />
    </Screen>
  );
}
