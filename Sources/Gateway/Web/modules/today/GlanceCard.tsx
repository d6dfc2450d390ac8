import { Loaded, slowPollSeconds, useAddress, usePolling, useQuery } from "kit";
import { TodayRows } from "./TodayRows";

export default function GlanceCard() {
  // An address with a query asks for one thing, such as a product.
  const isWanted = !useAddress().search;
  const today = useQuery("GET /today", isWanted && {});
  usePolling(today, { everySeconds: slowPollSeconds });
  return isWanted ? <Loaded query={today}>{(list) => <TodayRows list={list} />}</Loaded> : null;
}
