import {
  Card,
  Chart,
  formatDate,
  formatNumber,
  Loaded,
  Screen,
  Section,
  Stat,
  t,
  useQuery,
} from "kit";

export default function Statistics() {
  const byMonth = t("Issues read by month");
  return (
    <Screen title={t("Statistics")} back="/comics/series">
      <Loaded query={useQuery("GET /comics/statistics")}>
        {({ seriesFollowed, seriesFinished, issuesRead, months }) => (
          <>
            <Card>
              <div className="stats">
                <Stat label={t("Series followed")} value={formatNumber(seriesFollowed)} />
                <Stat label={t("Series finished")} value={formatNumber(seriesFinished)} />
                <Stat label={t("Issues read")} value={formatNumber(issuesRead)} />
              </div>
            </Card>
            <Section title={byMonth}>
              <Card>
                <Chart
                  kind="bar"
                  label={byMonth}
                  slices={months.map((month) => ({
                    label: formatDate(month.firstDay, { month: "short" }),
                    value: month.issuesRead,
                    color: "--accent",
                  }))}
                  format={formatNumber}
                />
              </Card>
            </Section>
          </>
        )}
      </Loaded>
    </Screen>
  );
}
