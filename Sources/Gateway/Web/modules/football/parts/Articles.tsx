import type { FootballArticle } from "api-types";
import { formatAgo, Link, List, Picture } from "kit";

export function Articles({
  articles,
  language,
}: {
  articles: FootballArticle[];
  language?: string;
}) {
  return (
    <List>
      {articles.map(({ url, title, summary, image, source, publishedAt }) => (
        <li key={url} className="row">
          <Link to={url} className="row-main football-article">
            <span className="row-text">
              <strong lang={language}>{title}</strong>
              {summary && (
                <span className="small" lang={language}>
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
  );
}
