import type { ComicSeries } from "api-types";
import {
  api,
  Button,
  Form,
  joinFacts,
  Loaded,
  Notice,
  refreshQueries,
  Screen,
  Section,
  Sheet,
  t,
  tAs,
  useParam,
  usePolling,
  useQuery,
} from "kit";
import { useState } from "react";
import { Cover, ReadProgress } from "../parts";
import { Credit } from "../sources/CatalogueNote";
import { Matcher } from "./Matcher";
import { RunFields, readRun } from "./RunFields";
import { Sections } from "./Sections";
import { SeriesEditor } from "./SeriesEditor";

function yearsOf({ year, endYear }: ComicSeries): string | undefined {
  if (!year) return undefined;
  if (year === endYear) return String(year);
  return `${year}–${endYear ?? ""}`;
}

function FollowButton({ series: { id, isFollowed } }: { series: ComicSeries }) {
  if (isFollowed) {
    const unfollow = () => api("DELETE /comics/series/{id}/follow", { id });
    return (
      <Button icon="bookmark-fill" onClick={unfollow}>
        {t("Unfollow")}
      </Button>
    );
  }
  const follow = () => api("PUT /comics/series/{id}/follow", { id });
  return (
    <Button kind="primary" icon="bookmark-plus" onClick={follow}>
      {t("Follow")}
    </Button>
  );
}

function PullButton({ series: { id, isPulled } }: { series: ComicSeries }) {
  if (isPulled) {
    const stop = () => api("DELETE /comics/series/{id}/pull", { id });
    return (
      <Button icon="bag-check-fill" onClick={stop}>
        {t("Stop pulling")}
      </Button>
    );
  }
  const pull = () => api("PUT /comics/series/{id}/pull", { id });
  return (
    <Button icon="bag-plus" onClick={pull}>
      {t("Pull")}
    </Button>
  );
}

function Details({ series }: { series: ComicSeries }) {
  const { id, isOwn } = series;
  const [sheet, setSheet] = useState<"edit" | "issues" | "match">();
  const close = () => setSheet(undefined);
  const catalogue = useQuery("GET /comics/catalogue").data;
  const hasCatalogue = !!catalogue && catalogue.state !== "off";
  usePolling({ reload: refreshQueries }, { everySeconds: 3, isActive: series.isFetching });
  const addIssues = t("Add issues");

  return (
    <>
      <div className="comics-head">
        <Cover large src={series.coverUrl} title={series.title} />
        <div className="stack">
          <span className="muted">
            {joinFacts(
              yearsOf(series),
              series.volume &&
                tAs("short for volume", "Vol. {volume}", { volume: String(series.volume) }),
              series.publisher,
            )}
          </span>
          <ReadProgress of={series} />
          <div className="cluster">
            <FollowButton series={series} />
            <PullButton series={series} />
            {isOwn && (
              <Button icon="pencil" label={t("Edit series")} onClick={() => setSheet("edit")} />
            )}
            {isOwn && hasCatalogue && (
              <Button small icon="link-45deg" onClick={() => setSheet("match")}>
                {t("Match to the catalogue")}
              </Button>
            )}
          </div>
        </div>
      </div>
      {series.description && <p className="prose">{series.description}</p>}
      {series.isFetching && (
        <Notice icon="cloud-download">{t("Fetching its issues from the catalogue…")}</Notice>
      )}
      <Section
        title={t("Issues")}
        action={
          isOwn && (
            <Button small onClick={() => setSheet("issues")}>
              {addIssues}
            </Button>
          )
        }
      >
        <Sections series={series} />
      </Section>
      {series.source && <Credit source={series.source} url={series.sourceUrl} />}
      {sheet === "edit" && <SeriesEditor series={series} onClose={close} />}
      {sheet === "match" && <Matcher own={series} onClose={close} />}
      {sheet === "issues" && (
        <Sheet title={addIssues} onClose={close}>
          <Form
            submit={t("Add")}
            onSubmit={(values) =>
              api("POST /comics/series/{id}/issues", { id, body: { issues: readRun(values) } })
            }
            onDone={close}
          >
            <RunFields />
          </Form>
        </Sheet>
      )}
    </>
  );
}

export default function SeriesScreen() {
  const query = useQuery("GET /comics/series/{id}", { id: useParam("id") });
  return (
    <Screen title={query.data?.title ?? t("Series")} back="/comics/series">
      <Loaded query={query}>{(series) => <Details key={series.id} series={series} />}</Loaded>
    </Screen>
  );
}
