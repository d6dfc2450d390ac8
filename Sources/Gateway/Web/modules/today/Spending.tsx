import type { SpendingLine, SpendingReport } from "api-types";
import {
  Card,
  Empty,
  firstOfMonth,
  formatDate,
  formatMoney,
  type IconName,
  joinFacts,
  List,
  Loaded,
  Row,
  Screen,
  Section,
  Stat,
  t,
  today,
  UnconvertedNotice,
  useQuery,
  useSearchParam,
} from "kit";
import { MonthStepper } from "shared/MonthStepper";
import { SpendingChart } from "shared/SpendingChart";

const kinds: Partial<
  Record<SpendingLine["kind"], { title: string; detail?: string; icon: IconName }>
> = {
  subscriptions: {
    title: t("Subscriptions"),
    detail: t("Your share"),
    icon: "arrow-repeat",
  },
  groceries: {
    title: t("Groceries"),
    detail: t("The whole household’s"),
    icon: "basket",
  },
  waste: {
    title: t("Wasted food"),
    detail: t("Not added again"),
    icon: "trash",
  },
  purchases: { title: t("Purchases"), icon: "bag-check" },
  comics: { title: t("Comics"), icon: "book" },
};

function Report({ report: { months, lines, unconverted } }: { report: SpendingReport }) {
  const month = months.at(-1);
  if (!month || months.every(({ parts }) => parts.length === 0)) {
    return (
      <Empty
        icon="bar-chart"
        title={t("Nothing spent yet")}
        text={t("Renewals, shopping totals, purchases and comics add up here by themselves.")}
      />
    );
  }

  return (
    <div className="columns">
      <div className="stack">
        <Card>
          <Stat label={t("Total")} value={formatMoney(month.total)} />
          <SpendingChart
            label={t("Spending by month")}
            months={months}
            currency={month.total.currency}
          />
        </Card>
        <UnconvertedNotice currencies={unconverted} />
        {month.parts.length > 0 && (
          <List>
            {month.parts.map(({ kind, amount }) => (
              <Row
                key={kind}
                title={kind}
                {...kinds[kind]}
                value={<strong>{formatMoney(amount)}</strong>}
              />
            ))}
          </List>
        )}
      </div>
      {lines.length > 0 && (
        <Section title={t("One by one")}>
          <List>
            {lines.map(({ kind, date, title, amount, path }, index) => (
              <Row
                // biome-ignore lint/suspicious/noArrayIndexKey: lines have no id.
                key={index}
                to={path}
                title={title}
                detail={joinFacts(formatDate(date), kinds[kind]?.title)}
                value={formatMoney(amount)}
              />
            ))}
          </List>
        </Section>
      )}
    </div>
  );
}

export default function Spending() {
  const thisMonth = firstOfMonth(today());
  const [month, setMonth] = useSearchParam<string>("month", thisMonth);
  return (
    <Screen title={t("Spending")}>
      <MonthStepper month={month} lastMonth={thisMonth} onChange={setMonth} />
      <Loaded query={useQuery("GET /spending", { query: { month } })}>
        {(report) => <Report report={report} />}
      </Loaded>
    </Screen>
  );
}
