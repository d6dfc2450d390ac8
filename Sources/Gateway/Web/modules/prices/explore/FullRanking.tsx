import { Empty, PagedList, Redirect, Screen, tAs, usePaged, useParam } from "kit";
import { DepartmentFilter, RankedRow, rankings, useDepartments } from "./rankings";

export default function FullRanking() {
  const asked = useParam("kind");
  const [kind, title] = rankings.find(([each]) => each === asked) ?? [];
  const [departments] = useDepartments();
  const ranking = usePaged("GET /rankings/{kind}", kind ? { kind, query: { departments } } : false);
  if (!kind || !title) return <Redirect to="/explore" />;

  return (
    <Screen title={title} back="/explore">
      <DepartmentFilter />
      <PagedList
        query={ranking}
        empty={<Empty icon="bar-chart" title={tAs("ranking", "Nothing here yet")} />}
      >
        {(item) => <RankedRow key={item.product.id} kind={kind} item={item} />}
      </PagedList>
    </Screen>
  );
}
