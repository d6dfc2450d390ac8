import type { ComicHolding, ComicIssue } from "api-types";
import {
  api,
  Button,
  Card,
  Empty,
  formatDate,
  formatMoney,
  joinFacts,
  PagedList,
  plural,
  Screen,
  Stat,
  Tabs,
  t,
  toast,
  usePaged,
  useQuery,
  useSearchParam,
} from "kit";
import { IssueRow, issueName, SearchButton } from "../parts";
import { CatalogueNote } from "../sources/CatalogueNote";
import { holdings } from "./HoldingCard";

const hints: Record<ComicHolding, string> = {
  owned: t("Open an issue and mark it as owned, or import your collection."),
  wished: t("Open an issue and mark it as wished."),
  pulled: t("Open a series and pull it: its new issues wait here until you buy them."),
};

async function buy(issue: ComicIssue, from: ComicHolding) {
  const hold = (holding: ComicHolding) =>
    api("PUT /comics/issues/{id}/holding", { id: issue.id, body: { holding } });
  await hold("owned");
  toast(t("You own {name}", { name: issueName(issue) }), { undo: () => hold(from) });
}

function Total({ holding }: { holding: ComicHolding }) {
  const total = useQuery("GET /comics/collection/total", { query: { holding } }).data;
  if (!total?.count) return null;
  const label = joinFacts(
    plural(total.count, "{count} issue", "{count} issues"),
    total.unpriced > 0 && t("{unpriced} without a price", { unpriced: total.unpriced }),
  );
  return (
    <Card>
      <Stat
        label={label}
        value={total.totals.map((money) => formatMoney(money)).join(" + ") || "–"}
      />
    </Card>
  );
}

function HeldRow({ issue, holding }: { issue: ComicIssue; holding: ComicHolding }) {
  const price = issue.paid ?? issue.coverPrice;
  const day = holding === "owned" ? issue.acquiredOn : issue.onSaleDate;
  const bought = (
    <Button
      icon="bag-check"
      label={t("Bought: {name}", { name: issueName(issue) })}
      onClick={() => buy(issue, holding)}
    />
  );

  return (
    <IssueRow
      issue={issue}
      detail={joinFacts(price && formatMoney(price), day && formatDate(day))}
      actions={holding !== "owned" && bought}
    />
  );
}

export default function Collection() {
  const [chosen, setHolding] = useSearchParam<ComicHolding>("list", "pulled");
  const holding = Object.hasOwn(hints, chosen) ? chosen : "pulled";
  const issues = usePaged("GET /comics/collection", { query: { holding } });
  const empty = (
    <Empty icon="box-seam" title={t("Nothing here yet")} text={hints[holding]}>
      <Button to="/comics/series">{t("Your series")}</Button>
    </Empty>
  );

  return (
    <Screen title={t("Collection")} actions={<SearchButton />}>
      <Tabs label={t("List")} options={holdings} value={holding} onChange={setHolding} />
      <Total holding={holding} />
      <PagedList query={issues} empty={empty}>
        {(issue) => <HeldRow key={issue.id} issue={issue} holding={holding} />}
      </PagedList>
      <CatalogueNote />
    </Screen>
  );
}
