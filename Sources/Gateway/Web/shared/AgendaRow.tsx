import type { AgendaItem } from "api-types";
import { formatDayFromNow, formatTime, joinFacts, Row } from "kit";
import { kindIcon } from "./kindIcon";

export function AgendaRow({ item, withDay }: { item: AgendaItem; withDay?: boolean }) {
  const when = [withDay && formatDayFromNow(item.date), item.startsAt && formatTime(item.startsAt)];
  return (
    <Row
      to={item.path}
      icon={kindIcon(item.kind)}
      title={item.title}
      detail={joinFacts(...when, item.detail)}
    />
  );
}
