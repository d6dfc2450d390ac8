import { Empty, Notice, PagedList, Screen, SearchField, Tabs, t, usePaged, useSearchParam } from "kit";
import { CatalogueNote, IssueRow, SeriesRow } from "./parts";
import { AddSeriesButton } from "./series/SeriesEditor";
import { useMetronSearch } from "./useMetronSearch";

export default function Search() {
  const [q, setQ] = useSearchParam("q");
  const [kind, setKind] = useSearchParam<"series" | "issues">("kind", "series");
  const series = usePaged("GET /comics/series", kind === "series" && { query: { q } });
  const issues = usePaged("GET /comics/issues", kind === "issues" && !!q && { query: { q } });
  const isSearching = useMetronSearch(q);
  const empty = !isSearching && (
    <Empty icon="search" title={t("Nothing found", "Nessun risultato")}>
      <AddSeriesButton />
    </Empty>
  );
  return (
    <Screen title={t("Search", "Cerca")} back="/comics">
      <SearchField label={t("Title, year or #number", "Titolo, anno o #numero")} value={q} onChange={setQ} />
      <Tabs
        label={t("Look for", "Cosa cercare")}
        options={[
          ["series", t("Series", "Serie")],
          ["issues", t("Issues", "Albi")],
        ]}
        value={kind}
        onChange={setKind}
      />
      {isSearching && (
        <Notice icon="cloud-download">{t("Asking Metron for more…", "Chiedo altri risultati a Metron…")}</Notice>
      )}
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
