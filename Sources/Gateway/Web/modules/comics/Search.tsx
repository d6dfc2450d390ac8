import {
  Empty,
  Notice,
  PagedList,
  Screen,
  SearchField,
  Tabs,
  t,
  tAs,
  usePaged,
  useQuery,
  useSearchParam,
} from "kit";
import { IssueRow, SeriesRow } from "./parts";
import { AddSeriesButton } from "./series/SeriesEditor";
import { CatalogueNote } from "./sources/CatalogueNote";
import { NoCatalogue } from "./sources/NoCatalogue";
import { useCatalogueSearch } from "./useCatalogueSearch";

export default function Search() {
  const [q, setQ] = useSearchParam("q");
  const [kind, setKind] = useSearchParam<"series" | "issues">("kind", "series");
  const series = usePaged("GET /comics/series", kind === "series" && { query: { q } });
  const issues = usePaged("GET /comics/issues", kind === "issues" && !!q && { query: { q } });
  const isSearching = useCatalogueSearch(q);
  const catalogue = useQuery("GET /comics/catalogue").data;
  const nothingFound = (
    <Empty
      icon="search"
      title={q ? t("Nothing found") : t("Type a title")}
      text={t("For a common title, add the year that the series began.")}
    >
      <AddSeriesButton />
    </Empty>
  );
  const empty =
    catalogue?.state === "off" ? (
      <NoCatalogue administrators={catalogue.administrators} />
    ) : (
      !isSearching && nothingFound
    );

  return (
    <Screen title={t("Search")} back="/comics">
      <SearchField label={t("Title, year or #number")} value={q} onChange={setQ} />
      <Tabs
        label={t("Look for")}
        options={[
          ["series", tAs("several", "Series")],
          ["issues", t("Issues")],
        ]}
        value={kind}
        onChange={setKind}
      />
      {isSearching && <Notice icon="cloud-download">{t("Asking the catalogue for more…")}</Notice>}
      {kind === "series" && (
        <PagedList query={series} empty={empty}>
          {(found) => <SeriesRow key={found.id} series={found} />}
        </PagedList>
      )}
      {kind === "issues" && q && (
        <PagedList query={issues} empty={empty}>
          {(issue) => <IssueRow key={issue.id} issue={issue} />}
        </PagedList>
      )}
      <CatalogueNote />
    </Screen>
  );
}
