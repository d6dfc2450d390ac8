import { ImportFlow, Screen, t } from "kit";

export default function Wallos() {
  const hint = t("The CSV or JSON file from your Wallos profile page.");
  return (
    <Screen title={t("Import from Wallos")} back="/subscriptions/all">
      <ImportFlow
        kinds={[["wallos", "Wallos"]]}
        hints={{ wallos: hint }}
        donePath="/subscriptions/all"
      />
    </Screen>
  );
}
