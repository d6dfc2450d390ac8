import type { Correction, CorrectionScope } from "api-types";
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
import { ShopSelectors } from "./ShopSelectors";

function Report({ report }: { report: Correction }) {
  const decide = (approve: boolean, scope?: CorrectionScope) =>
    api("POST /admin/corrections/{id}/decision", { id: report.id, body: { approve, scope } });
  return (
    <Card>
      <h2>
        <Link to={report.url}>{report.title}</Link>
      </h2>
      <Facts
        facts={[
          [
            t("Reported by"),
            [report.reporter, formatAgo(report.createdAt)].filter(Boolean).join(", "),
          ],
          [t("Wrong prices"), report.wrongPrices.map(formatMoney).join(" · ")],
          [t("Read from"), report.changesReading && (report.selector ?? t("Magpie’s own choice"))],
          [t("Which gives"), report.reading],
          [t("Note"), report.note],
        ]}
      />
      <div className="pair">
        <Button onClick={() => decide(false)}>{t("Reject")}</Button>
        <Button kind="primary" onClick={() => decide(true)}>
          {t("Approve")}
        </Button>
      </div>
      {report.selector && (
        <Button kind="quiet" onClick={() => decide(true, "shop")}>
          {t("Approve for the whole shop")}
        </Button>
      )}
    </Card>
  );
}

export default function Corrections() {
  const reports = usePaged("GET /admin/corrections");
  return (
    <Screen title={t("Reported prices")} back="/account">
      <p className="muted">
        {t(
          "A report already holds for the person who made it. Approving it changes what everyone sees, and tells them.",
        )}
      </p>
      <Loaded query={reports}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon="flag" title={t("No report is waiting")} />
          ) : (
            items.map((report) => <Report key={report.id} report={report} />)
          )
        }
      </Loaded>
      <MorePages query={reports} />
      <ShopSelectors />
    </Screen>
  );
}
