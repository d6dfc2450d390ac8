import {
  Button,
  Empty,
  formatDate,
  joinFacts,
  PagedList,
  Screen,
  t,
  usePaged,
  usePolling,
} from "kit";
import { IssueRow, SearchButton } from "./parts";
import { CatalogueNote } from "./sources/CatalogueNote";

function NextIssues() {
  const next = usePaged("GET /comics/to-read");
  const isFetching = next.data?.items.some(({ issue }) => issue.isFetching);
  usePolling(next, { everySeconds: isFetching ? 5 : 60 });
  const empty = (
    <Empty
      icon="bookmark-check"
      title={t("Nothing to read")}
      text={t("The next unread issue of each series that you follow shows up here.")}
    >
      <Button to="/comics/series">{t("Your series")}</Button>
    </Empty>
  );

  return (
    <PagedList query={next} empty={empty}>
      {({ series, issue }) => (
        <IssueRow
          key={series.id}
          issue={issue}
          detail={joinFacts(
            issue.onSaleDate ? formatDate(issue.onSaleDate) : series.year,
            `${series.readCount}/${series.issueCount}`,
          )}
        />
      )}
    </PagedList>
  );
}

export default function ToRead() {
  return (
    <Screen title={t("To Read")} actions={<SearchButton />}>
      <NextIssues />
      <CatalogueNote />
    </Screen>
  );
}
