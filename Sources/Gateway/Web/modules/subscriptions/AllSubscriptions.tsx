import type { Subscription } from "api-types";
import {
  Button,
  Empty,
  formatDayFromNow,
  joinFacts,
  largestPage,
  PagedList,
  Row,
  Screen,
  SearchField,
  Select,
  Tabs,
  t,
  tAs,
  usePaged,
  useQuery,
  useSearchParam,
} from "kit";
import { AddButton, ImportButtons, Monogram, Share, StatusBadges } from "./parts";
import { periodText } from "./wording";

type Sort = "renewal" | "name" | "cost";

function SubscriptionRow({ subscription }: { subscription: Subscription }) {
  const { id, name, category, logo, nextRenewal, owner } = subscription;
  const { period, share, cost } = subscription.figures ?? subscription;
  const facts = [
    periodText(period),
    nextRenewal && formatDayFromNow(nextRenewal.date),
    !subscription.isOwner && `${owner.person.name} (${owner.person.email})`,
  ];

  return (
    <Row
      to={`/subscriptions/${id}`}
      leading={<Monogram name={name} color={category.color} logo={logo} />}
      title={
        <>
          {name} <StatusBadges subscription={subscription} />
        </>
      }
      detail={joinFacts(...facts)}
      value={<Share share={share} cost={cost} />}
    />
  );
}

export default function AllSubscriptions() {
  const [scope, setScope] = useSearchParam<"mine" | "shared">("scope", "mine");
  const [sort, setSort] = useSearchParam<Sort>("sort", "renewal");
  const [q, setQ] = useSearchParam("q");
  const [categoryId, setCategory] = useSearchParam("category");
  const categories =
    useQuery("GET /subscription-categories", { query: { limit: largestPage } }).data?.items ?? [];
  const list = usePaged("GET /subscriptions", { query: { scope, sort, q, categoryId } });
  const empty = q || categoryId ? t("Nothing matches") : t("Nothing here yet");

  return (
    <Screen title={t("Subscriptions")} actions={<AddButton />}>
      <Tabs
        label={t("Whose")}
        options={[
          ["mine", t("Mine")],
          ["shared", t("Shared with me")],
        ]}
        value={scope}
        onChange={setScope}
      />
      <SearchField label={t("Search")} value={q} onChange={setQ} />
      <div className="pair">
        <Select
          hideLabel
          label={t("Category")}
          options={[
            ["", t("All categories")],
            ...categories.map(({ id, name }) => [id, name] as const),
          ]}
          value={categoryId}
          onChange={(event) => setCategory(event.target.value)}
        />
        <Select
          hideLabel
          label={tAs("of sorting", "Order")}
          options={[
            ["renewal", t("By next renewal")],
            ["name", t("By name")],
            ["cost", t("By cost")],
          ]}
          value={sort}
          onChange={(event) => setSort(event.target.value as Sort)}
        />
      </div>
      <PagedList query={list} empty={<Empty icon="arrow-repeat" title={empty} />}>
        {(subscription) => <SubscriptionRow key={subscription.id} subscription={subscription} />}
      </PagedList>
      <ImportButtons />
      <div className="cluster center">
        <Button kind="quiet" icon="tags" to="/subscriptions/categories">
          {t("Categories")}
        </Button>
      </div>
    </Screen>
  );
}
