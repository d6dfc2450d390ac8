import type { ComicIssue, ComicSection, ComicSeries } from "api-types";
import { api, Button, List, Loaded, MorePages, plural, t, toast, usePaged, usePolling, useQuery } from "kit";
import { useState } from "react";
import { IssueRow, issueName, numberText } from "../parts";

async function readUpTo({ id }: ComicIssue) {
  const body = await api("POST /comics/issues/{id}/read-up-to", { id });
  toast(
    plural(
      body.issueIds.length,
      t("issue marked as read", "albo segnato come letto"),
      t("issues marked as read", "albi segnati come letti"),
    ),
    {
      undo: () => api("POST /comics/unread", { body }),
    },
  );
}

function Issues({ id, section }: { id: string; section: number }) {
  const issues = useQuery("GET /comics/series/{id}/issues", { id, query: { section } });
  usePolling(issues, !!issues.data?.items.some(({ isFetching }) => isFetching) && 5);
  const upTo = (issue: ComicIssue) =>
    issue.isOnSale &&
    !issue.isRead && (
      <Button
        icon="check2-all"
        label={`${t("Read up to here", "Letto fin qui")}: ${issueName(issue)}`}
        onClick={() => readUpTo(issue)}
      />
    );
  return (
    <Loaded query={issues}>
      {({ items }) => (
        <List>
          {items.map((issue) => (
            <IssueRow key={issue.id} issue={issue} actions={upTo(issue)} />
          ))}
        </List>
      )}
    </Loaded>
  );
}

function Ten({ id, section, isCurrent }: { id: string; section: ComicSection; isCurrent: boolean }) {
  const [isOpen, setOpen] = useState(isCurrent);
  const ends = section.issueCount > 1 ? [section.firstNumber, section.lastNumber] : [section.firstNumber];
  return (
    <details
      className="comics-section"
      open={isOpen || isCurrent}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        {ends.map(numberText).join(" – ")}
        <span className="muted">{`${section.readCount}/${section.issueCount}`}</span>
      </summary>
      {(isOpen || isCurrent) && <Issues id={id} section={section.index} />}
    </details>
  );
}

/** The section with the first unread issue opens by itself. */
export function Sections({ series: { id } }: { series: ComicSeries }) {
  const sections = usePaged("GET /comics/series/{id}/sections", { id, query: { limit: 200 } });
  return (
    <Loaded query={sections}>
      {({ items }) => {
        const current = items.find(({ readCount, issueCount }) => readCount < issueCount) ?? items[items.length - 1];
        return (
          <div className="stack">
            {items.map((section) => (
              <Ten key={`${id} ${section.index}`} id={id} section={section} isCurrent={section === current} />
            ))}
            <MorePages query={sections} />
          </div>
        );
      }}
    </Loaded>
  );
}
