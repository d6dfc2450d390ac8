import type { ComicCatalogueSource, ComicSource } from "api-types";
import { Link, Notice, TextWithLink, t, useQuery } from "kit";

export const catalogues: Record<ComicSource, { name: string; url: string }> = {
  metron: { name: "Metron", url: "https://metron.cloud/" },
  gcd: { name: "Grand Comics Database", url: "https://www.comics.org/" },
};

/** Both licences ask for the name, a link, and the licence. */
export function Credit({ source, url }: { source: ComicSource; url?: string | null }) {
  return (
    <p className="small muted">
      <TextWithLink
        text={t("Data from <a>{name}</a>", { name: catalogues[source].name })}
        to={url ?? catalogues[source].url}
      />
      , <Link to="https://creativecommons.org/licenses/by-sa/4.0/">CC BY-SA 4.0</Link>
    </p>
  );
}

export function failureOf({ source, state }: ComicCatalogueSource): string | undefined {
  const { name } = catalogues[source];
  if (state === "refused") return t("{name} refuses this Magpie.", { name });
  if (state === "unreachable") return t("{name} does not answer.", { name });
}

/** Credits each catalogue that has given data, and says when one cannot be reached. */
export function CatalogueNote() {
  const sources = useQuery("GET /comics/catalogue").data?.sources ?? [];
  const failures = sources.map(failureOf).filter(Boolean).join(" ");
  return (
    <>
      {failures && (
        <Notice tone="warn">
          {failures} {t("You see what was fetched before.")}
        </Notice>
      )}
      {sources
        .filter(({ state, lastReplyAt }) => state !== "off" || lastReplyAt)
        .map(({ source }) => (
          <Credit key={source} source={source} />
        ))}
    </>
  );
}
