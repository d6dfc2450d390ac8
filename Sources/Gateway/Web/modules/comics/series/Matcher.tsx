import type { ComicSeries } from "api-types";
import {
  api,
  Button,
  Card,
  Empty,
  joinFacts,
  Notice,
  navigate,
  PagedList,
  plural,
  Row,
  SearchField,
  Sheet,
  t,
  tAs,
  toast,
  usePaged,
  usePolling,
  useQuery,
} from "kit";
import { useState } from "react";
import { seriesName } from "../parts";
import { useCatalogueSearch } from "../useCatalogueSearch";

const facts = ({ publisher, issueCount }: ComicSeries) =>
  joinFacts(publisher, plural(issueCount, "{count} issue", "{count} issues"));

/** Asking for the series has its issues fetched, which matching needs. */
function Confirmation({
  own,
  chosen,
  onBack,
}: {
  own: ComicSeries;
  chosen: ComicSeries;
  onBack(): void;
}) {
  const query = useQuery("GET /comics/series/{id}", { id: chosen.id });
  const isWaiting = query.data?.isFetching ?? true;
  usePolling(query, { everySeconds: 2, isActive: isWaiting });

  const match = async () => {
    const { matchedCount, remainingCount } = await api("POST /comics/series/{id}/match", {
      id: own.id,
      body: { seriesId: chosen.id },
    });
    toast(
      t("{matchedCount} matched, {remainingCount} still your own", {
        matchedCount,
        remainingCount,
      }),
    );
    navigate(`/comics/series/${chosen.id}`, { replace: true });
  };

  return (
    <>
      <Card>
        <strong>{seriesName(chosen)}</strong>
        <span className="muted">{facts(query.data ?? chosen)}</span>
      </Card>
      <p className="muted">
        {t(
          "What you read, rated and listed moves to its issues of the same number. The others stay your own.",
        )}
      </p>
      <div className="cluster end">
        <Button onClick={onBack}>{t("Back")}</Button>
        <Button kind="primary" disabled={isWaiting} onClick={match}>
          {isWaiting ? t("Fetching its issues…") : tAs("verb", "Match")}
        </Button>
      </div>
    </>
  );
}

export function Matcher({ own, onClose }: { own: ComicSeries; onClose(): void }) {
  const [q, setQ] = useState(own.title);
  const [chosen, setChosen] = useState<ComicSeries>();
  const found = usePaged("GET /comics/series", { query: { q, scope: "catalogue" } });
  const isSearching = useCatalogueSearch(q);

  return (
    <Sheet title={t("Match to the catalogue")} onClose={onClose}>
      {chosen ? (
        <Confirmation own={own} chosen={chosen} onBack={() => setChosen(undefined)} />
      ) : (
        <>
          <SearchField label={t("Title and year")} value={q} onChange={setQ} />
          {isSearching && (
            <Notice icon="cloud-download">{t("Asking the catalogue for more…")}</Notice>
          )}
          <PagedList
            query={found}
            empty={!isSearching && <Empty icon="search" title={t("Nothing found")} />}
          >
            {(series) => (
              <Row
                key={series.id}
                title={seriesName(series)}
                detail={facts(series)}
                onClick={() => setChosen(series)}
              />
            )}
          </PagedList>
        </>
      )}
    </Sheet>
  );
}
