import type { IconName } from "icon-names";
import type { ReactNode } from "react";
import { httpStatus } from "../api/httpStatus";
import { hasStatus } from "../api/problem";
import type { Query } from "../api/queries";
import { t } from "../core/translate";
import { Button } from "./Button";
import { Icon } from "./Icon";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export function Loading() {
  return (
    <div className="loading" role="progressbar" aria-label={t("Loading")}>
      <i />
      <i />
      <i />
    </div>
  );
}

export function Empty({
  icon,
  title,
  text,
  children,
}: {
  icon: IconName;
  title: string;
  text?: string;
  children?: ReactNode;
}) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon name={icon} />
      </span>
      <strong>{title}</strong>
      {text && <p className="muted">{text}</p>}
      {children}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry(): unknown }) {
  if (hasStatus(error, httpStatus.notFound)) {
    return <Empty icon="signpost-split" title={t("Not found")} text={error.message} />;
  }
  const isOffline = hasStatus(error, httpStatus.noAnswer);
  const title = isOffline ? t("Not available offline") : t("That did not work");
  return (
    <Empty
      icon={isOffline ? "wifi-off" : "exclamation-triangle"}
      title={title}
      text={error.message}
    >
      <Button onClick={retry}>{t("Try again")}</Button>
    </Empty>
  );
}

/** The query's data, or its loading, error or offline state. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Query<Data>;
  children(data: Data): ReactNode;
}) {
  if (query.data !== undefined) return <>{children(query.data)}</>;
  return query.error ? <Failure error={query.error} retry={query.reload} /> : <Loading />;
}

interface NoticeProps {
  tone?: Tone;
  icon?: IconName;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "accent", icon, action, children }: NoticeProps) {
  const isWarning = tone === "bad" || tone === "warn";
  const usualIcon = isWarning ? "exclamation-triangle" : "info-circle";
  return (
    <div className={`notice tone-${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon name={icon ?? usualIcon} />
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}
