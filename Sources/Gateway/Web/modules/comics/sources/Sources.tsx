import { Screen, Section, t } from "kit";
import { Catalogues } from "./Catalogues";
import { Komga } from "./Komga";

export default function Sources() {
  return (
    <Screen title={t("Sources")} back="/comics/series">
      <Section title="Komga">
        <Komga />
      </Section>
      <Section title={t("Catalogues")}>
        <Catalogues />
      </Section>
    </Screen>
  );
}
