import type { SubscriptionOverview, SubscriptionSpend } from "api-types";
import {
  Button,
  Card,
  Chart,
  Empty,
  formatMoney,
  formatNumber,
  List,
  Loaded,
  moneyFormatter,
  Screen,
  Section,
  Stat,
  t,
  tAs,
  UnconvertedNotice,
  useQuery,
} from "kit";
import { SpendingChart } from "shared/SpendingChart";
import { AddButton, ImportButtons, ofTotal, RenewalRow } from "../parts";
import { Budget } from "./Budget";
import { Calendar } from "./Calendar";

function Spend({ label, spend }: { label: string; spend: SubscriptionSpend }) {
  return (
    <Stat
      label={label}
      value={formatMoney(spend.share)}
      detail={ofTotal(spend.share, spend.total)}
    />
  );
}

function Charts({ overview: { categories, monthly } }: { overview: SubscriptionOverview }) {
  const byCount = t("Subscriptions by category");
  const bySpend = t("Monthly spend by category");

  const slices = (value: (spend: (typeof categories)[number]) => number) =>
    categories.map((spend) => ({
      label: spend.category.name,
      color: spend.category.color,
      value: value(spend),
    }));

  const byMonth = tAs("subscriptions", "Spending by month");
  const months = useQuery("GET /spending", { query: { modules: ["subscriptions"] } }).data?.months;
  const format = moneyFormatter(monthly.share.currency);

  return (
    <>
      {months && (
        <Section title={byMonth}>
          <Card>
            <SpendingChart label={byMonth} months={months} currency={monthly.share.currency} />
          </Card>
        </Section>
      )}
      <Section title={byCount}>
        <Card>
          <Chart
            kind="pie"
            label={byCount}
            slices={slices(({ count }) => count)}
            format={formatNumber}
          />
        </Card>
      </Section>
      <Section title={bySpend}>
        <Card>
          <Chart
            kind="bar"
            horizontal
            label={bySpend}
            slices={slices((spend) => Number(spend.monthly.share.amount))}
            format={format}
          />
        </Card>
      </Section>
    </>
  );
}

function Figures({ overview }: { overview: SubscriptionOverview }) {
  const hasEverPaid = !!Number(overview.lifetime.total.amount) || overview.unconverted.length > 0;
  if (!hasEverPaid && overview.nextRenewals.length === 0) {
    return (
      <Empty
        icon="arrow-repeat"
        title={t("No renewals yet")}
        text={t("Add what you pay for, or let Magpie find it.")}
      >
        <Button kind="primary" icon="plus-lg" to="/subscriptions/new">
          {t("Add one by hand")}
        </Button>
        <ImportButtons />
      </Empty>
    );
  }

  return (
    <>
      <div className="card subscriptions-figures">
        <Spend label={t("A month")} spend={overview.monthly} />
        <Spend label={t("A year")} spend={overview.yearly} />
        <Spend label={t("So far")} spend={overview.lifetime} />
        <Stat label={t("Active")} value={overview.count} />
      </div>
      <Budget overview={overview} />
      <UnconvertedNotice currencies={overview.unconverted} />
      <div className="columns">
        {overview.nextRenewals.length > 0 && (
          <Section title={t("Next renewals")}>
            <List>
              {overview.nextRenewals.map((renewal) => (
                <RenewalRow key={renewal.subscriptionId} renewal={renewal} />
              ))}
            </List>
          </Section>
        )}
        <Calendar />
        {overview.count > 0 && <Charts overview={overview} />}
      </div>
    </>
  );
}

export default function Overview() {
  return (
    <Screen title={t("Subscriptions")} actions={<AddButton />}>
      <Loaded query={useQuery("GET /subscriptions/overview")}>
        {(overview) => <Figures overview={overview} />}
      </Loaded>
    </Screen>
  );
}
