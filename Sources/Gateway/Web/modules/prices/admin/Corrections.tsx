import type { Correction } from "api-types";
import {
  api,
  Button,
  Card,
  Empty,
  Facts,
  formatAgo,
  formatMoney,
  Link,
  Loaded,
  MorePages,
  Screen,
  t,
  usePaged,
} from "kit";

function Report({ report }: { report: Correction }) {
  const decide = (approve: boolean) =>
    api("POST /admin/corrections/{id}/decision", { id: report.id, body: { approve } });
  return (
    <Card>
      <h2>
        <Link to={report.url}>{report.title}</Link>
      </h2>
      <Facts
        facts={[
          [t("Reported by", "Segnalato da"), [report.reporter, formatAgo(report.createdAt)].filter(Boolean).join(", ")],
          [t("Wrong prices", "Prezzi sbagliati"), report.wrongPrices.map(formatMoney).join(" · ")],
          [
            t("Read from", "Da leggere in"),
            report.changesReading && (report.selector ?? t("Magpie’s own choice", "Scelta automatica")),
          ],
          [t("Which gives", "Che dà"), report.reading],
          [t("Note", "Nota"), report.note],
        ]}
      />
      <div className="pair">
        <Button onClick={() => decide(false)}>{t("Reject", "Rifiuta")}</Button>
        <Button kind="primary" onClick={() => decide(true)}>
          {t("Approve", "Approva")}
        </Button>
      </div>
    </Card>
  );
}

export default function Corrections() {
  const reports = usePaged("GET /admin/corrections");
  return (
    <Screen title={t("Reported prices", "Prezzi segnalati")} back="/account">
      <Loaded query={reports}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon="flag" title={t("No report is waiting", "Nessuna segnalazione in attesa")} />
          ) : (
            items.map((report) => <Report key={report.id} report={report} />)
          )
        }
      </Loaded>
      <MorePages query={reports} />
    </Screen>
  );
}
