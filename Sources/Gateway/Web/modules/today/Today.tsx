import {
  Button,
  Empty,
  formatWeekday,
  List,
  Loaded,
  Row,
  Screen,
  slowPollSeconds,
  t,
  useLiveEvent,
  usePolling,
  useQuery,
} from "kit";
import { useModules } from "shared/modules";
import { TodayRows } from "./TodayRows";

function NothingToDo() {
  const steps = useModules().flatMap((module) => module.firstStep ?? []);
  return (
    <>
      <Empty
        icon="sun"
        title={t("Nothing to do today")}
        text={t("What to eat, pay, cancel, buy, read and watch gathers here.")}
      />
      {steps.length > 0 && (
        <List>
          {steps.map(({ path, title, icon }) => (
            <Row key={path} to={path} title={title} icon={icon} />
          ))}
        </List>
      )}
    </>
  );
}

export default function Today() {
  const today = useQuery("GET /today");
  const brief = useQuery("GET /today/brief").data;
  usePolling(today, { everySeconds: slowPollSeconds });
  useLiveEvent("pantry", today.reload);

  return (
    <Screen title={t("Today")}>
      <Loaded query={today}>
        {(list) => (
          <>
            <p className="muted">{formatWeekday(list.date)}</p>
            {list.isComplete && list.sections.length === 0 && <NothingToDo />}
            <div className="columns">
              <TodayRows list={list} />
            </div>
          </>
        )}
      </Loaded>
      {brief && !brief.time && (
        <div className="cluster center">
          <Button kind="quiet" icon="alarm" to="/account/notifications">
            {t("Get this every morning")}
          </Button>
        </div>
      )}
    </Screen>
  );
}
