import {
  api,
  Button,
  Empty,
  formatAgo,
  PagedList,
  plural,
  Row,
  Screen,
  t,
  usePaged,
  usePolling,
} from "kit";

export default function Jobs() {
  const jobs = usePaged("GET /admin/jobs");
  usePolling(jobs, { everySeconds: 15 });
  return (
    <Screen title={t("Failing jobs")} back="/account">
      <PagedList query={jobs} empty={<Empty icon="check2-circle" title={t("No job is failing")} />}>
        {({ id, kind, attempts, error, retryAt }) => (
          <Row
            key={id}
            title={kind}
            detail={
              <>
                <span className="bad">{error}</span>
                <br />
                {plural(attempts, "{count} attempt", "{count} attempts")} ·{" "}
                {retryAt ? t("again {when}", { when: formatAgo(retryAt) }) : t("given up")}
              </>
            }
            actions={
              <Button small onClick={() => api("POST /admin/jobs/{id}/retry", { id })}>
                {t("Retry")}
              </Button>
            }
          />
        )}
      </PagedList>
    </Screen>
  );
}
