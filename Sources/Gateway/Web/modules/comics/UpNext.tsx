import type { ComicIssue } from "api-types";
import {
  Button,
  Empty,
  formatDate,
  Icon,
  Link,
  Loaded,
  MorePages,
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
import { CatalogueNote, Cover, issueName, SearchButton } from "./parts";

type Period = "this-week" | "next-week" | "this-month";

function Days({ issues }: { issues: ComicIssue[] }) {
  return (
    <>
      {[...new Set(issues.map(({ onSaleDate }) => onSaleDate ?? ""))].map((day) => (
        <Section key={day} title={formatDate(day, { weekday: "long", day: "numeric", month: "long" })}>
          <div className="comics-shelf">
            {issues
              .filter(({ onSaleDate }) => onSaleDate === day)
              .map((issue) => (
                <Link key={issue.id} to={`/comics/issues/${issue.id}`}>
                  <Cover large src={issue.coverUrl} title={issue.seriesTitle} number={issue.number} />
                  <span className="row-title">{issueName(issue)}</span>
                  <span className="small muted">
                    {issue.isFollowed && <Icon name={issue.isRead ? "check-circle-fill" : "bookmark-fill"} />}{" "}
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
  usePolling(releases, !!releases.data?.items.some(({ isFetching }) => isFetching) && 5);
  return (
    <Screen wide title={t("Up Next", "In uscita")} actions={<SearchButton />}>
      <Tabs
        label={t("When", "Quando")}
        options={[
          ["this-week", t("This week", "Settimana")],
          ["next-week", t("Next week", "Prossima")],
          ["this-month", t("This month", "Mese")],
        ]}
        value={period}
        onChange={setPeriod}
      />
      <Select
        hideLabel
        label={t("Show", "Mostra")}
        options={[
          ["", t("All series", "Tutte le serie")],
          ["followed", t("Series you follow", "Serie che segui")],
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
            <Empty icon="calendar-week" title={t("Nothing comes out then", "Nessuna uscita in quel periodo")}>
              <Button to="/comics/series">{t("Your series", "Le tue serie")}</Button>
            </Empty>
          )
        }
      </Loaded>
      <MorePages query={releases} />
      <CatalogueNote />
    </Screen>
  );
}
