import type { PricesHome } from "api-types";
import {
  Empty,
  formatNumber,
  Link,
  List,
  Loaded,
  Screen,
  Section,
  t,
  useLiveEvent,
  useQuery,
  useUser,
} from "kit";
import { AgendaRow } from "shared/AgendaRow";
import { AddForm } from "../adding/AddForm";
import { Banners } from "../parts/Banners";
import { departmentName } from "../parts/departments";
import { ProductCards, SeeAll } from "../parts/ProductRow";
import { TrackingRow } from "../tracked/TrackingRow";
import { Deals } from "./Deals";

const rowsInSection = 4;

function ComingUp() {
  const user = useUser();
  const agenda = useQuery("GET /agenda", user ? { query: { limit: rowsInSection } } : false);
  const items = agenda.data?.items;
  if (!items?.length) return null;
  return (
    <Section title={t("Coming up")} action={<SeeAll to="/agenda" />}>
      <List>
        {items.map((item) => (
          <AgendaRow key={item.id} item={item} withDay />
        ))}
      </List>
    </Section>
  );
}

function Overview({
  home: { lastTracked, mostTracked, suggestions, departments },
}: {
  home: PricesHome;
}) {
  return (
    <>
      {lastTracked.length + mostTracked.length === 0 && (
        <Empty
          icon="tag"
          title={t("Nothing is tracked yet")}
          text={t("Paste a product’s link above, and Magpie watches its price.")}
        />
      )}
      {lastTracked.length > 0 && <Deals />}
      <div className="columns prices-rankings">
        {lastTracked.length > 0 && (
          <Section title={t("Last tracked")} action={<SeeAll to="/tracked" />}>
            <List>
              {lastTracked.slice(0, rowsInSection).map((tracking) => (
                <TrackingRow key={tracking.id} tracking={tracking} />
              ))}
            </List>
          </Section>
        )}
        <ComingUp />
      </div>
      {mostTracked.length > 0 && (
        <Section title={t("Most tracked")} action={<SeeAll to="/explore/most-tracked" />}>
          <ProductCards products={mostTracked} />
        </Section>
      )}
      {suggestions.length > 0 && (
        <Section title={t("Suggested for you")}>
          <ProductCards products={suggestions} />
        </Section>
      )}
      {departments.length > 0 && (
        <Section title={t("Departments")}>
          <div className="cluster">
            {departments.map(({ id, count }) => (
              <Link key={id} to={`/explore?departments=${encodeURIComponent(id)}`} className="chip">
                {departmentName(id)} <span className="muted">{formatNumber(count)}</span>
              </Link>
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

export default function Home() {
  const home = useQuery("GET /prices/home");
  useLiveEvent("inbox", home.reload);
  return (
    <Screen title={t("Prices")} wide>
      <AddForm />
      <Banners tracksAny={!!home.data?.lastTracked.length} />
      <Loaded query={home}>{(data) => <Overview home={data} />}</Loaded>
    </Screen>
  );
}
