import type { ComicIssue, ComicSection, ComicSeries } from "api-types";
import {
  api,
  Button,
  List,
  Loaded,
  largestPage,
  MorePages,
  plural,
  t,
  toast,
  usePaged,
  usePolling,
  useQuery,
} from "kit";
import { useState } from "react";
import { IssueRow, issueName, numberText } from "../parts";

async function readUpTo({ id }: ComicIssue) {
  const body = await api("POST /comics/issues/{id}/read-up-to", { id });
  toast(
    plural(body.issueIds.length, "{count} issue marked as read", "{count} issues marked as read"),
    {
      undo: () => api("POST /comics/unread", { body }),
    },
  );
}

function Issues({ id, section }: { id: string; section: number }) {
  const issues = useQuery("GET /comics/series/{id}/issues", { id, query: { section } });
  const isFetching = !!issues.data?.items.some((issue) => issue.isFetching);
  usePolling(issues, { everySeconds: 5, isActive: isFetching });

  const upTo = (issue: ComicIssue) =>
    issue.isOnSale &&
    !issue.isRead && (
      <Button
        icon="check2-all"
        label={t("Read up to here: {name}", { name: issueName(issue) })}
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

function IssueGroup({
  id,
  section,
  isCurrent,
}: {
  id: string;
  section: ComicSection;
  isCurrent: boolean;
}) {
  const [isOpen, setOpen] = useState(isCurrent);
  const ends =
    section.issueCount > 1 ? [section.firstNumber, section.lastNumber] : [section.firstNumber];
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
  const sections = usePaged("GET /comics/series/{id}/sections", {
    id,
    query: { limit: largestPage },
  });
  return (
    <Loaded query={sections}>
      {({ items }) => {
        const current =
          items.find(({ readCount, issueCount }) => readCount < issueCount) ??
          items[items.length - 1];
        return (
          <div className="stack">
            {items.map((section) => (
              <IssueGroup
                key={`${id} ${section.index}`}
                id={id}
                section={section}
                isCurrent={section === current}
              />
            ))}
            <MorePages query={sections} />
          </div>
        );
      }}
    </Loaded>
  );
}
