import { Button, Empty, t, useUser } from "kit";
import { AddSeriesButton } from "../series/SeriesEditor";
import { Catalogues } from "./Catalogues";

/** Says why there is nothing to show, and what to do about it. */
export function NoCatalogue({ administrators }: { administrators: string[] }) {
  const isAdmin = useUser()?.isAdmin;
  const request =
    administrators.length > 0
      ? t("Ask {names} to switch one on.", { names: administrators.join(", ") })
      : t("Ask the administrator to switch one on.");
  const why = t("Series and releases come from a catalogue.");
  const step = isAdmin ? t("Choose one below, for everyone here.") : request;

  return (
    <>
      <Empty icon="book" title={t("No catalogue yet")} text={`${why} ${step}`} />
      {isAdmin && <Catalogues />}
      <div className="cluster center">
        <AddSeriesButton />
        <Button small icon="box-arrow-in-down" to="/comics/import">
          {t("Import")}
        </Button>
      </div>
    </>
  );
}
