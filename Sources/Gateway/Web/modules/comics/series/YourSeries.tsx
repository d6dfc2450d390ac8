import { Button, Empty, PagedList, Screen, Tabs, t, tAs, usePaged, useSearchParam } from "kit";
import { SearchButton, SeriesRow } from "../parts";
import { CatalogueNote } from "../sources/CatalogueNote";
import { AddSeriesButton } from "./SeriesEditor";

export default function YourSeries() {
  const [scope, setScope] = useSearchParam<"followed" | "own">("scope", "followed");
  const empty = (
    <Empty
      icon="collection"
      title={t("No series yet")}
      text={t("Search for one, add it by hand, or import a list.")}
    />
  );
  return (
    <Screen title={t("Your series")} actions={<SearchButton />}>
      <Tabs
        label={t("Which")}
        options={[
          ["followed", tAs("several", "Followed")],
          ["own", t("Added by you")],
        ]}
        value={scope}
        onChange={setScope}
      />
      <div className="cluster">
        <AddSeriesButton />
        <Button small icon="box-arrow-in-down" to="/comics/import">
          {t("Import")}
        </Button>
        <Button small icon="bar-chart" to="/comics/statistics">
          {t("Statistics")}
        </Button>
        <Button small icon="plug" to="/comics/sources">
          {t("Komga and catalogues")}
        </Button>
      </div>
      <PagedList query={usePaged("GET /comics/series", { query: { scope } })} empty={empty}>
        {(series) => <SeriesRow key={series.id} series={series} />}
      </PagedList>
      <CatalogueNote />
    </Screen>
  );
}
