import type { ComicIssue } from "api-types";
import { api, Button, plural, t } from "kit";

/** Pressing the same star again halves it, and a third press takes the rating back. */
export function Stars({ issue: { id, rating } }: { issue: ComicIssue }) {
  const stars = rating ?? 0;
  const rate = (star: number) =>
    api("PUT /comics/issues/{id}/rating", {
      id,
      body: { rating: stars === star ? star - 0.5 : stars === star - 0.5 ? null : star },
    });
  return (
    <fieldset className="comics-stars" aria-label={`${t("Your rating", "Il tuo voto")}: ${rating ?? "–"}`}>
      {[1, 2, 3, 4, 5].map((star) => (
        <Button
          key={star}
          small
          icon={stars >= star ? "star-fill" : stars > star - 1 ? "star-half" : "star"}
          label={plural(star, t("star", "stella"), t("stars", "stelle"))}
          pressed={stars > star - 1}
          onClick={() => rate(star)}
        />
      ))}
    </fieldset>
  );
}
