import type { FootballEdition, FootballNews } from "api-types";
import {
  displayName,
  Empty,
  Loaded,
  type Option,
  Screen,
  Select,
  savedStore,
  t,
  useQuery,
  useStore,
} from "kit";
import { Articles } from "./parts/Articles";
import { Freshness, useLiveFootball } from "./parts/live";

const chosen = savedStore<FootballEdition | undefined>("device:football-edition", undefined);

const tag = ({ country, language }: FootballEdition) => `${language}-${country}`;
const title = ({ country, language }: FootballEdition) =>
  `${displayName("region", country.toUpperCase())} · ${displayName("language", language)}`;

function Headlines({ news: { edition, editions, articles, freshness } }: { news: FootballNews }) {
  const isComing = freshness.source && !freshness.updatedAt && !freshness.isFailing;
  const options = editions.map((each): Option => [tag(each), title(each)]);
  return (
    <>
      {editions.length > 0 && (
        <Select
          hideLabel
          label={t("Country and language")}
          options={edition ? options : [["", "—"], ...options]}
          value={edition ? tag(edition) : ""}
          onChange={({ target }) => chosen.set(editions.find((each) => tag(each) === target.value))}
        />
      )}
      {articles.length === 0 ? (
        <Empty
          icon="newspaper"
          title={isComing ? t("Fetching the headlines…") : t("No headlines")}
        />
      ) : (
        <Articles articles={articles} language={edition?.language} />
      )}
      <Freshness of={freshness} />
    </>
  );
}

export default function News() {
  const news = useQuery("GET /football/news", { query: useStore(chosen) });
  useLiveFootball();
  return (
    <Screen title={t("News")}>
      <Loaded query={news}>{(data) => <Headlines news={data} />}</Loaded>
    </Screen>
  );
}
