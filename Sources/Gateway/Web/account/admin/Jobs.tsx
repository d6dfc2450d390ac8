import { api, Button, Empty, formatAgo, PagedList, plural, Row, Screen, t, usePaged, usePolling } from "kit";

export default function Jobs() {
  const jobs = usePaged("GET /admin/jobs");
  usePolling(jobs, 15);
  return (
    <Screen title={t("Failing jobs", "Attività non riuscite")} back="/account">
      <PagedList
        query={jobs}
        empty={<Empty icon="check2-circle" title={t("No job is failing", "Nessuna attività in errore")} />}
      >
        {({ id, kind, attempts, error, retryAt }) => (
          <Row
            key={id}
            title={kind}
            detail={
              <>
                <span className="bad">{error}</span>
                <br />
                {plural(attempts, t("attempt", "tentativo"), t("attempts", "tentativi"))} ·{" "}
                {retryAt ? `${t("again", "di nuovo")} ${formatAgo(retryAt)}` : t("given up", "abbandonata")}
              </>
            }
            actions={
              <Button small onClick={() => api("POST /admin/jobs/{id}/retry", { id })}>
                {t("Retry", "Riprova")}
              </Button>
            }
          />
        )}
      </PagedList>
    </Screen>
  );
}
