import type { Ranking } from "api-types";
import {
  Empty,
  List,
  Loaded,
  PagedList,
  Screen,
  SearchField,
  Section,
  t,
  useAddress,
  usePaged,
  useQuery,
  useSearchParam,
} from "kit";
import { ProductRow, SeeAll } from "../parts/ProductRow";
import { DepartmentFilter, RankedRow, rankings, useDepartments } from "./rankings";

function RankingPreview({ kind, title }: { kind: Ranking; title: string }) {
  const [departments] = useDepartments();
  const { search } = useAddress();
  const leaders = useQuery("GET /rankings/{kind}", { kind, query: { departments, limit: 3 } });

  return (
    <Section title={title} action={<SeeAll to={`/explore/${kind}${search}`} />}>
      <Loaded query={leaders}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="card muted">{t("Nothing here yet.")}</p>
          ) : (
            <List>
              {items.map((item) => (
                <RankedRow key={item.product.id} kind={kind} item={item} />
              ))}
            </List>
          )
        }
      </Loaded>
    </Section>
  );
}

function Products({ q }: { q: string }) {
  const [departments] = useDepartments();
  const products = usePaged("GET /products", { query: { q, departments } });
  return (
    <PagedList
      query={products}
      empty={
        <Empty
          icon="search"
          title={t("No product found")}
          text={t("Add it by pasting its link on the home screen.")}
        />
      }
    >
      {(product) => <ProductRow key={product.id} product={product} />}
    </PagedList>
  );
}

export default function Explore() {
  const [q, setQ] = useSearchParam("q");
  const [departments] = useDepartments();
  return (
    <Screen title={t("Explore")} wide>
      <SearchField label={t("Search products")} value={q} onChange={setQ} />
      <DepartmentFilter />
      {!q && (
        <div className="columns prices-rankings">
          {rankings.map(([kind, title]) => (
            <RankingPreview key={kind} kind={kind} title={title} />
          ))}
        </div>
      )}
      {(q || departments.length > 0) && (
        <Section title={t("Products")}>
          <Products q={q} />
        </Section>
      )}
    </Screen>
  );
}
