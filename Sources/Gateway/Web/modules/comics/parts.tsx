import type { ComicIssue, ComicSeries } from "api-types";
import { api, Badge, Button, formatDate, joinFacts, Progress, Row, t, toast } from "kit";
import type { ReactNode } from "react";

const degrees = 360;
const hashFactor = 31;

/** A simple hash, so that a title always gets the same colour. */
const hueOf = (title: string) =>
  [...title].reduce((sum, letter) => (sum * hashFactor + letter.charCodeAt(0)) % degrees, 0);

export const numberText = (number?: string | null) => (number ? `#${number}` : t("No number"));
export const issueName = ({ seriesTitle, number }: ComicIssue) =>
  number ? `${seriesTitle} #${number}` : seriesTitle;
export const seriesName = ({ title, year }: ComicSeries) => (year ? `${title} (${year})` : title);

/** Without a picture, each title gets a colour of its own. */
export function Cover({
  src,
  title,
  number,
  large,
}: {
  src?: string | null;
  title: string;
  number?: string | null;
  large?: boolean;
}) {
  const hue = hueOf(title);
  return (
    <span className="comics-cover" style={{ background: `hsl(${hue} 45% 28%)` }} aria-hidden>
      {src ? (
        <img src={src} alt="" loading="lazy" />
      ) : (
        <>
          {large && <span>{title}</span>}
          <strong>{number ?? (large ? "" : [...title][0])}</strong>
        </>
      )}
    </span>
  );
}

function ReadButton({ issue }: { issue: ComicIssue }) {
  const { id, isRead } = issue;
  const name = issueName(issue);

  const toggle = async () => {
    if (isRead) return api("DELETE /comics/issues/{id}/read", { id });
    await api("PUT /comics/issues/{id}/read", { id });
    toast(t("{name} is read", { name }), {
      undo: () => api("DELETE /comics/issues/{id}/read", { id }),
    });
  };

  return (
    <Button
      icon={isRead ? "check-circle-fill" : "circle"}
      label={t("Read: {name}", { name })}
      pressed={isRead}
      onClick={toggle}
    />
  );
}

export function IssueRow({
  issue,
  detail,
  actions,
}: {
  issue: ComicIssue;
  detail?: string;
  actions?: ReactNode;
}) {
  return (
    <Row
      to={`/comics/issues/${issue.id}`}
      leading={<Cover src={issue.coverUrl} title={issue.seriesTitle} number={issue.number} />}
      title={issueName(issue)}
      detail={
        detail ??
        joinFacts(issue.onSaleDate ? formatDate(issue.onSaleDate) : issue.seriesYear, issue.title)
      }
      actions={
        <>
          {actions}
          {(issue.isOnSale || issue.isRead) && <ReadButton issue={issue} />}
        </>
      }
    />
  );
}

export function ReadProgress({
  of: { readCount, issueCount },
}: {
  of: { readCount: number; issueCount: number };
}) {
  const text = t("{readCount} of {issueCount} read", { readCount, issueCount });
  return (
    <span className="comics-progress">
      <Progress label={text} value={readCount} max={issueCount} />
      {text}
    </span>
  );
}

export function SeriesRow({ series }: { series: ComicSeries }) {
  return (
    <Row
      to={`/comics/series/${series.id}`}
      leading={<Cover src={series.coverUrl} title={series.title} />}
      title={
        <>
          {seriesName(series)} {series.isOwn && <Badge icon="lock">{t("Yours")}</Badge>}
        </>
      }
      detail={
        <>
          {joinFacts(series.publisher, series.language?.toUpperCase())}
          <ReadProgress of={series} />
        </>
      }
    />
  );
}

export const SearchButton = () => (
  <Button icon="search" label={t("Search comics")} to="/comics/search" />
);
