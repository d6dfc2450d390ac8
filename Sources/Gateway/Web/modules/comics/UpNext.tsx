import type { ComicIssue } from "api-types";
import {
  Button,
  Empty,
  formatWeekday,
  Icon,
  Link,
  Loaded,
  MorePages,
  Notice,
  refreshQueries,
  Screen,
  Section,
  Select,
  Tabs,
  t,
  usePaged,
  usePolling,
  useQuery,
  useSearchParam,
} from "kit";
import { Cover, issueName, SearchButton } from "./parts";
import { CatalogueNote } from "./sources/CatalogueNote";
import { NoCatalogue } from "./sources/NoCatalogue";

type Period = "this-week" | "next-week" | "this-month";

function Days({ issues }: { issues: ComicIssue[] }) {
  return (
    <>
      {[...new Set(issues.map(({ onSaleDate }) => onSaleDate ?? ""))].map((day) => (
        <Section key={day} title={formatWeekday(day)}>
          <div className="comics-shelf">
            {issues
              .filter(({ onSaleDate }) => onSaleDate === day)
              .map((issue) => (
                <Link key={issue.id} to={`/comics/issues/${issue.id}`}>
                  <Cover
                    large
                    src={issue.coverUrl}
                    title={issue.seriesTitle}
                    number={issue.number}
                  />
                  <span className="row-title">{issueName(issue)}</span>
                  <span className="small muted">
                    {issue.isFollowed && (
                      <Icon name={issue.isRead ? "check-circle-fill" : "bookmark-fill"} />
                    )}{" "}
                    {issue.publisher}
                  </span>
                </Link>
              ))}
          </div>
        </Section>
      ))}
    </>
  );
}

export default function UpNext() {
  const [period, setPeriod] = useSearchParam<Period>("period", "this-week");
  const [show, setShow] = useSearchParam("show");
  const publishers = useQuery("GET /comics/publishers").data?.items ?? [];
  const followed = show === "followed";
  const releases = usePaged("GET /comics/up-next", {
    query: { period, followed, publisher: followed ? undefined : show },
  });
  const catalogue = useQuery("GET /comics/catalogue").data;
  const isFilling = catalogue?.state === "working" && catalogue.waitingRequests > 0;
  usePolling(
    { reload: () => refreshQueries("/comics") },
    { everySeconds: 10, isActive: isFilling },
  );
  const isFetching = !!releases.data?.items.some((issue) => issue.isFetching);
  usePolling(releases, { everySeconds: 5, isActive: isFetching });
  const anySeries = useQuery("GET /comics/series", { query: { limit: 1 } });
  const hasSeries = anySeries.data?.items.length !== 0;
  if (catalogue?.state === "off" && !hasSeries) {
    return (
      <Screen title={t("Up Next")}>
        <NoCatalogue administrators={catalogue.administrators} />
      </Screen>
    );
  }

  return (
    <Screen wide title={t("Up Next")} actions={<SearchButton />}>
      <Tabs
        label={t("When")}
        options={[
          ["this-week", t("This week")],
          ["next-week", t("Next week")],
          ["this-month", t("This month")],
        ]}
        value={period}
        onChange={setPeriod}
      />
      <Select
        hideLabel
        label={t("Show")}
        options={[
          ["", t("All series")],
          ["followed", t("Series you follow")],
          ...publishers.map(({ name }) => [name, name] as const),
        ]}
        value={show}
        onChange={(event) => setShow(event.target.value)}
      />
      <Loaded query={releases}>
        {({ items }) =>
          items.length > 0 ? (
            <Days issues={items} />
          ) : (
            <Empty
              icon="calendar-week"
              title={isFilling ? t("The catalogue is filling") : t("Nothing comes out then")}
              text={t("Follow a series, and its new issues show up here.")}
            >
              <Button kind="primary" to="/comics/search">
                {t("Find a series")}
              </Button>
            </Empty>
          )
        }
      </Loaded>
      <MorePages query={releases} />
      {catalogue?.state === "off" && (
        <Notice
          action={
            <Button small to="/comics/sources">
              {t("Catalogues")}
            </Button>
          }
        >
          {t("No catalogue is on, so nothing new is fetched.")}
        </Notice>
      )}
      <CatalogueNote />
    </Screen>
  );
}
