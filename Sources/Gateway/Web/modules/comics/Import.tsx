import { ImportFlow, Screen, t } from "kit";

const hints = {
  comicrack: t("A .cbl file. It becomes a reading list."),
  "comic-geeks": t(
    "The export as XLSX or CSV. You will follow its series, and keep what you own and wish for.",
  ),
};

export default function Import() {
  return (
    <Screen title={t("Import comics")} back="/comics/series">
      <ImportFlow
        kinds={[
          ["comicrack", "ComicRack"],
          ["comic-geeks", "League of Comic Geeks"],
        ]}
        hints={hints}
        donePath="/comics/series?scope=own"
      />
    </Screen>
  );
}
