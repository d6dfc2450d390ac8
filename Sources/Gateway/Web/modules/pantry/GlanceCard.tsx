import { Card, Link, Loaded, Section, t, useQuery, useUser } from "kit";
import { SummaryFigures, useLivePantry } from "./shared";

export default function GlanceCard() {
  const user = useUser();
  const summary = useQuery("GET /pantry/summary", user ? {} : false);
  useLivePantry();
  if (!user) return null;
  return (
    <Section title={t("Pantry", "Dispensa")} action={<Link to="/pantry">{t("Open", "Apri")}</Link>}>
      <Card>
        <Loaded query={summary}>{(counts) => <SummaryFigures summary={counts} />}</Loaded>
      </Card>
    </Section>
  );
}
