import type { AgendaItem, CalendarRenewal } from "api-types";
import {
  addDays,
  Card,
  firstOfMonth,
  firstOfNextMonth,
  formatDate,
  Icon,
  List,
  largestPage,
  Row,
  Section,
  t,
  today,
  usePaged,
  useQuery,
} from "kit";
import { useEffect, useState } from "react";
import { MonthStepper } from "shared/MonthStepper";
import { RenewalRow } from "../parts";

const markedKinds = ["subscription-trial-end", "subscription-cancel-by", "subscription-end"];

const daysInWeek = 7;
const mostDots = 4;

/** What falls on one day. */
interface DayEvents {
  renewals: CalendarRenewal[];
  deadlines: AgendaItem[];
}

const isEmpty = ({ renewals, deadlines }: DayEvents) => renewals.length + deadlines.length === 0;

/** Loads the month, and gives a function that picks one day's events from it. */
function useEventsOfMonth(month: string) {
  const query = { from: month, to: addDays(firstOfNextMonth(month), -1), limit: largestPage };
  const { data, loadMore } = usePaged("GET /subscriptions/calendar", { query });
  // biome-ignore lint/correctness/useExhaustiveDependencies: `loadMore` is new each time.
  useEffect(() => {
    if (data?.next) void loadMore();
  }, [data]);
  const agenda = useQuery("GET /agenda", { query: { ...query, modules: ["subscriptions"] } });

  const renewals = data?.items ?? [];
  const deadlines = agenda.data?.items.filter(({ kind }) => markedKinds.includes(kind)) ?? [];
  return (day?: string): DayEvents => ({
    renewals: renewals.filter(({ date }) => date === day),
    deadlines: deadlines.filter(({ date }) => date === day),
  });
}

/** From the Monday of the month's first week to the month's last day. */
function daysOfGrid(month: string): string[] {
  const daysAfterSunday = new Date(month).getUTCDay();
  const daysAfterMonday = (daysAfterSunday + daysInWeek - 1) % daysInWeek;
  const end = firstOfNextMonth(month);
  const days = [];
  for (let day = addDays(month, -daysAfterMonday); day < end; day = addDays(day, 1)) days.push(day);
  return days;
}

interface DayProps {
  day: string;
  events: DayEvents;
  isChosen: boolean;
  onClick(): void;
}

function Day({ day, events, isChosen, onClick }: DayProps) {
  const { renewals, deadlines } = events;
  const number = new Date(day).getUTCDate();
  const shared = {
    className: "subscriptions-day",
    "aria-current": day === today() && ("date" as const),
  };
  if (isEmpty(events)) return <span {...shared}>{number}</span>;

  const names = [...renewals.map(({ name }) => name), ...deadlines.map(({ title }) => title)];

  return (
    <button
      type="button"
      {...shared}
      aria-label={`${formatDate(day)}: ${names.join(", ")}`}
      aria-pressed={isChosen}
      onClick={onClick}
    >
      {number}
      <span className="subscriptions-dots">
        {renewals.slice(0, mostDots).map(({ subscriptionId, color }) => (
          <i key={subscriptionId} style={{ background: color }} />
        ))}
        {deadlines.length > 0 && <Icon name="flag-fill" />}
      </span>
    </button>
  );
}

function EventList({ events }: { events: DayEvents }) {
  if (isEmpty(events)) return null;
  return (
    <List>
      {events.deadlines.map(({ id, title, path }) => (
        <Row key={id} to={path} icon="flag" title={title} />
      ))}
      {events.renewals.map((renewal) => (
        <RenewalRow key={renewal.subscriptionId} renewal={renewal} />
      ))}
    </List>
  );
}

export function Calendar() {
  const [month, setMonth] = useState(firstOfMonth(today()));
  const [chosen, setChosen] = useState<string>();
  const eventsOn = useEventsOfMonth(month);
  const days = daysOfGrid(month);

  const cell = (day: string) => {
    if (day < month) return <span key={day} />;
    const isChosen = day === chosen;
    const toggle = () => setChosen(isChosen ? undefined : day);
    return <Day key={day} day={day} events={eventsOn(day)} isChosen={isChosen} onClick={toggle} />;
  };

  return (
    <Section title={t("Calendar")}>
      <Card>
        <MonthStepper month={month} onChange={setMonth} />
        <div className="subscriptions-calendar">
          {days.slice(0, daysInWeek).map((day) => (
            <span key={`name ${day}`} className="small muted">
              {formatDate(day, { weekday: "short" })}
            </span>
          ))}
          {days.map(cell)}
        </div>
      </Card>
      <EventList events={eventsOn(chosen)} />
    </Section>
  );
}
