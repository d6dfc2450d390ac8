import type { APIRequest, TodayItem, TodayList } from "api-types";
import {
  Button,
  formatDayFromNow,
  formatTime,
  joinFacts,
  List,
  Notice,
  Row,
  Section,
  t,
  toast,
  untypedCall,
} from "kit";

const send = ({ method, path, body }: APIRequest, id?: string) =>
  untypedCall<{ id?: string } | undefined>(`${method} ${path}`, { id, body: body ?? undefined });

function Action({ item: { title, action } }: { item: TodayItem }) {
  const { request, undo } = action;
  const label = `${action.title}: ${title}`;
  const act = async () => {
    const reply = request && (await send(request));
    toast(`${title} ✓`, { undo: undo ? () => send(undo, reply?.id) : undefined });
  };
  return (
    <Button small label={label} to={action.link ?? undefined} onClick={act}>
      {action.title}
    </Button>
  );
}

function Detail({
  item: { kind, date, startsAt, detail },
  today,
}: {
  item: TodayItem;
  today: string;
}) {
  const isLate = !!date && date < today && kind !== "read";
  const when = startsAt ? formatTime(startsAt) : date && formatDayFromNow(date);
  return <span className={isLate ? "bad" : undefined}>{joinFacts(when, detail)}</span>;
}

export function TodayRows({ list: { date, sections, isComplete } }: { list: TodayList }) {
  return (
    <>
      {!isComplete && <Notice tone="warn">{t("Some of today could not be loaded.")}</Notice>}
      {sections.map(({ kind, title, items, total }) => (
        <Section
          key={kind}
          title={title}
          action={
            total > items.length && (
              <span className="small muted">
                {t("{number} of {total}", { number: items.length, total })}
              </span>
            )
          }
        >
          <List>
            {items.map((item) => (
              <Row
                key={item.id}
                to={item.path}
                title={item.title}
                detail={<Detail item={item} today={date} />}
                actions={<Action item={item} />}
              />
            ))}
          </List>
        </Section>
      ))}
    </>
  );
}
