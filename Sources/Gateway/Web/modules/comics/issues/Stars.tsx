import type { ComicIssue } from "api-types";
import { api, Button, type IconName, plural, t } from "kit";

/** Pressing the same star again halves it, and a third press takes the rating back. */
function ratingAfterPress(star: number, rating: number): number | null {
  const half = star - 0.5;
  if (rating === star) return half;
  return rating === half ? null : star;
}

function iconOf(star: number, rating: number): IconName {
  if (rating >= star) return "star-fill";
  return rating > star - 1 ? "star-half" : "star";
}

export function Stars({ issue: { id, rating } }: { issue: ComicIssue }) {
  const stars = rating ?? 0;

  const rate = (star: number) =>
    api("PUT /comics/issues/{id}/rating", {
      id,
      body: { rating: ratingAfterPress(star, stars) },
    });

  return (
    <fieldset
      className="comics-stars"
      aria-label={t("Your rating: {rating}", { rating: rating ?? "–" })}
    >
      {[1, 2, 3, 4, 5].map((star) => (
        <Button
          key={star}
          small
          icon={iconOf(star, stars)}
          label={plural(star, "{count} star", "{count} stars")}
          pressed={stars > star - 1}
          onClick={() => rate(star)}
        />
      ))}
    </fieldset>
  );
}
