import type { InboxItem } from "api-types";
import {
  api,
  Badge,
  Button,
  Empty,
  formatAgo,
  Icon,
  isReachable,
  navigate,
  PagedList,
  Picture,
  Row,
  Screen,
  Tabs,
  t,
  tAs,
  usePaged,
  useQuery,
  useSearchParam,
} from "kit";
import { useState } from "react";
import { kindIcon } from "shared/kindIcon";
import { InboxFeed } from "./InboxFeed";

function NotificationPicture({ item: { kind, readAt, attachment } }: { item: InboxItem }) {
  if (attachment?.picture) {
    return (
      <span className={readAt ? "inbox-picture" : "inbox-picture inbox-unread"}>
        <Picture src={attachment.picture} />
        {!readAt && <span className="visually-hidden">{t("Unread")}</span>}
      </span>
    );
  }
  return (
    <span className={readAt ? "row-icon inbox-read" : "row-icon inbox-unread"}>
      <Icon name={kindIcon(kind)} label={readAt ? undefined : t("Unread")} />
    </span>
  );
}

function Notification({ item }: { item: InboxItem }) {
  const { id, path, readAt, attachment } = item;

  const open = async () => {
    if (path !== "/inbox") navigate(path);
    if (!readAt && isReachable.get()) {
      await api("PATCH /notifications/{id}", { id, body: { read: true } });
    }
  };

  return (
    <Row
      leading={<NotificationPicture item={item} />}
      title={item.withdrawnAt ? <s>{item.title}</s> : item.title}
      detail={
        <>
          <span className="inbox-body prose">{item.body}</span>
          {formatAgo(item.createdAt)}{" "}
          {item.withdrawnAt && <Badge tone="warn">{t("Withdrawn")}</Badge>}
        </>
      }
      onClick={open}
      actions={
        <>
          {attachment && (
            <Button
              small
              icon="box-arrow-up-right"
              label={attachment.linkTitle}
              to={attachment.link}
            />
          )}
          <Button
            small
            icon="x-lg"
            label={t("Remove")}
            onClick={() => api("DELETE /notifications/{id}", { id })}
          />
        </>
      }
    />
  );
}

export default function Inbox() {
  const [filter, setFilter] = useSearchParam<"all" | "unread">("show", "all");
  const items = usePaged("GET /notifications", {
    query: { unread: filter === "unread" || undefined },
  });
  const [showsFeed, setShowsFeed] = useState(false);
  const unread = useQuery("GET /notifications/summary").data?.unread;

  return (
    <Screen
      title={t("Inbox")}
      actions={
        <>
          <Button icon="rss" label={t("Atom feed")} onClick={() => setShowsFeed(true)} />
          <Button
            icon="check2-all"
            label={t("Mark all read")}
            disabled={!unread}
            onClick={() => api("POST /notifications/read")}
          />
        </>
      }
    >
      <Tabs
        label={t("Show")}
        options={[
          ["all", tAs("notifications", "All")],
          ["unread", t("Unread")],
        ]}
        value={filter}
        onChange={setFilter}
      />
      <PagedList
        query={items}
        empty={
          <Empty
            icon="bell"
            title={t("All quiet")}
            text={t("Alerts and reminders appear here as they happen.")}
          />
        }
      >
        {(item) => <Notification key={item.id} item={item} />}
      </PagedList>
      {showsFeed && <InboxFeed onClose={() => setShowsFeed(false)} />}
    </Screen>
  );
}
