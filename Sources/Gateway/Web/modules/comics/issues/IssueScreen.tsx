import type { ComicIssue } from "api-types";
import {
  api,
  Badge,
  Button,
  Card,
  Facts,
  formatDate,
  formatDayFromNow,
  formatMoney,
  joinFacts,
  Link,
  Loaded,
  Screen,
  Section,
  t,
  tAs,
  useParam,
  usePolling,
  useQuery,
} from "kit";
import { useState } from "react";
import { HoldingCard } from "../collection/HoldingCard";
import { ListPicker } from "../lists/ListPicker";
import { Cover, issueName } from "../parts";
import { Credit } from "../sources/CatalogueNote";
import { IssueEditor } from "./IssueEditor";
import { Stars } from "./Stars";

function IssueFacts({ issue }: { issue: ComicIssue }) {
  const { onSaleDate, coverDate } = issue;
  return (
    <Card>
      <Facts
        facts={[
          [t("On sale"), onSaleDate ? formatDate(onSaleDate) : tAs("date", "Not known")],
          [t("Cover date"), coverDate && formatDate(coverDate, { month: "long", year: "numeric" })],
          [t("Cover price"), issue.coverPrice && formatMoney(issue.coverPrice)],
          [t("Publisher"), issue.publisher],
          [t("Read on"), issue.readOn && formatDate(issue.readOn)],
        ]}
      />
    </Card>
  );
}

function PreviousAndNext({ issue: { details } }: { issue: ComicIssue }) {
  return (
    <div className="cluster spread">
      <span>
        {details?.previousId && (
          <Button small icon="arrow-left" to={`/comics/issues/${details.previousId}`}>
            {t("Previous")}
          </Button>
        )}
      </span>
      {details?.nextId && (
        <Button small icon="arrow-right" to={`/comics/issues/${details.nextId}`}>
          {tAs("comic issue", "Next")}
        </Button>
      )}
    </div>
  );
}

function Details({ issue }: { issue: ComicIssue }) {
  const { id, isRead, onSaleDate, details } = issue;
  const [sheet, setSheet] = useState<"edit" | "list">();
  const close = () => setSheet(undefined);

  const toggle = () =>
    isRead
      ? api("DELETE /comics/issues/{id}/read", { id })
      : api("PUT /comics/issues/{id}/read", { id });

  return (
    <>
      <div className="comics-head">
        <Cover large src={issue.coverUrl} title={issue.seriesTitle} number={issue.number} />
        <div className="stack">
          {issue.title && <strong>{issue.title}</strong>}
          <Link to={`/comics/series/${issue.seriesId}`}>
            {joinFacts(issue.seriesTitle, issue.seriesYear)}
          </Link>
          <div className="cluster">
            {onSaleDate && !issue.isOnSale && (
              <Badge tone="accent">{formatDayFromNow(onSaleDate)}</Badge>
            )}
            <Button
              kind={isRead ? "plain" : "primary"}
              icon={isRead ? "check-circle-fill" : "circle"}
              onClick={toggle}
            >
              {isRead ? t("Mark as unread") : t("Mark as read")}
            </Button>
          </div>
          <Stars issue={issue} />
          <div className="cluster">
            <Button small icon="list-ol" onClick={() => setSheet("list")}>
              {t("Add to a list")}
            </Button>
            {issue.isOwn && (
              <Button
                small
                icon="pencil"
                label={t("Edit issue")}
                onClick={() => setSheet("edit")}
              />
            )}
          </div>
        </div>
      </div>
      <HoldingCard issue={issue} />
      {details?.description && <p className="prose">{details.description}</p>}
      <IssueFacts issue={issue} />
      {!!details?.creators.length && (
        <Section title={t("Creators")}>
          <Card>
            <Facts
              facts={details.creators.map(({ name, roles }) => [name, roles.join(", ") || "—"])}
            />
          </Card>
        </Section>
      )}
      <PreviousAndNext issue={issue} />
      {issue.source && <Credit source={issue.source} url={details?.sourceUrl} />}
      {sheet === "edit" && <IssueEditor issue={issue} onClose={close} />}
      {sheet === "list" && <ListPicker issueId={id} onClose={close} />}
    </>
  );
}

export default function IssueScreen() {
  const query = useQuery("GET /comics/issues/{id}", { id: useParam("id") });
  const issue = query.data;
  usePolling(query, { everySeconds: 3, isActive: !!issue?.isFetching });
  return (
    <Screen
      title={issue ? issueName(issue) : t("Issue")}
      back={issue ? `/comics/series/${issue.seriesId}` : "/comics"}
    >
      <Loaded query={query}>{(issue) => <Details issue={issue} />}</Loaded>
    </Screen>
  );
}
