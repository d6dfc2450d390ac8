import type { FootballEdition, FootballNews } from "api-types";
import {
  Empty,
  formatAgo,
  Link,
  List,
  Loaded,
  locale,
  type Option,
  Picture,
  Screen,
  Select,
  savedStore,
  t,
  useQuery,
  useStore,
} from "kit";
import { Freshness, useLiveFootball } from "./parts/live";

const chosen = savedStore<FootballEdition | undefined>("device:football-edition", undefined);
const countries = new Intl.DisplayNames(locale, { type: "region" });
const languages = new Intl.DisplayNames(locale, { type: "language" });
const tag = ({ country, language }: FootballEdition) => `${language}-${country}`;
const title = ({ country, language }: FootballEdition) =>
  `${countries.of(country.toUpperCase())} · ${languages.of(language)}`;

function Headlines({ news: { edition, editions, articles, freshness } }: { news: FootballNews }) {
  const isComing = freshness.source && !freshness.updatedAt && !freshness.isFailing;
  const options = editions.map((each): Option => [tag(each), title(each)]);
  return (
    <>
      {editions.length > 0 && (
        <Select
          hideLabel
          label={t("Country and language", "Paese e lingua")}
          options={edition ? options : [["", "—"], ...options]}
          value={edition ? tag(edition) : ""}
          onChange={({ target }) => chosen.set(editions.find((each) => tag(each) === target.value))}
        />
      )}
      {articles.length === 0 ? (
        <Empty
          icon="newspaper"
          title={isComing ? t("Fetching the headlines…", "Notizie in arrivo…") : t("No headlines", "Nessuna notizia")}
        />
      ) : (
        <List>
          {articles.map(({ url, title, summary, image, source, publishedAt }) => (
            <li key={url} className="row">
              <Link to={url} className="row-main football-article">
                <span className="row-text">
                  <strong lang={edition?.language}>{title}</strong>
                  {summary && (
                    <span className="small" lang={edition?.language}>
                      {summary}
                    </span>
                  )}
                  <span className="row-detail">
                    {source} · {formatAgo(publishedAt)}
                  </span>
                </span>
                <Picture src={image} icon="newspaper" />
              </Link>
            </li>
          ))}
        </List>
      )}
      <Freshness of={freshness} />
    </>
  );
}

export default function News() {
  const news = useQuery("GET /football/news", { query: useStore(chosen) });
  useLiveFootball();
  return (
    <Screen title={t("News", "Notizie")}>
      <Loaded query={news}>{(data) => <Headlines news={data} />}</Loaded>
    </Screen>
  );
}
