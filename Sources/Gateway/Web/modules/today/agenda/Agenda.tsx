import type { Feature } from "api-types";
import {
  addDays,
  Button,
  Chips,
  Empty,
  formatDayFromNow,
  formatWeekday,
  List,
  Loaded,
  MorePages,
  type Option,
  Screen,
  Section,
  Tabs,
  t,
  today,
  usePaged,
  useSearchParam,
} from "kit";
import { useState } from "react";
import { AgendaRow } from "shared/AgendaRow";
import { useModules } from "shared/modules";
import { CalendarFeed } from "./CalendarFeed";

const defaultDays = 30;
const spans: Option[] = [
  ["7", t("Week")],
  ["30", t("Month")],
  ["90", t("3 months")],
  ["365", t("Year")],
];

export default function Agenda() {
  const [days, setDays] = useSearchParam<string>("days", String(defaultDays));
  const [showsFeed, setShowsFeed] = useState(false);
  const [chosen, setChosen] = useSearchParam("modules");
  const modules = chosen.split(",").filter(Boolean) as Feature[];
  const options = useModules().flatMap(({ name, title }): Option[] =>
    name === "today" ? [] : [[name, title]],
  );
  const agenda = usePaged("GET /agenda", {
    query: { to: addDays(today(), Number(days) || defaultDays), modules },
  });

  return (
    <Screen
      title={t("Agenda")}
      actions={
        <Button
          icon="calendar-plus"
          label={t("Add to your calendar")}
          onClick={() => setShowsFeed(true)}
        />
      }
    >
      <Tabs label={t("Period")} options={spans} value={days} onChange={setDays} />
      {options.length > 1 && (
        <Chips
          label={t("Modules")}
          options={options}
          value={modules}
          onChange={(names) => setChosen(names.join(","))}
        />
      )}
      <Loaded query={agenda}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty
              icon="calendar3"
              title={t("Nothing coming up")}
              text={t("Deadlines and dates from all of Magpie gather here.")}
            />
          ) : (
            [...new Set(items.map((item) => item.date))].map((day) => (
              <Section
                key={day}
                title={formatWeekday(day)}
                action={<span className="small muted">{formatDayFromNow(day)}</span>}
              >
                <List>
                  {items
                    .filter((item) => item.date === day)
                    .map((item) => (
                      <AgendaRow key={item.id} item={item} />
                    ))}
                </List>
              </Section>
            ))
          )
        }
      </Loaded>
      <MorePages query={agenda} />
      {showsFeed && (
        <CalendarFeed options={options} chosen={modules} onClose={() => setShowsFeed(false)} />
      )}
    </Screen>
  );
}
