import type { ShoppingTrip, WasteReport } from "api-types";
import {
  api,
  Button,
  Card,
  Chart,
  confirmAction,
  Empty,
  Facts,
  formatAgo,
  formatDate,
  formatMoney,
  formatNumber,
  formatPercent,
  joinFacts,
  List,
  PagedList,
  Row,
  Screen,
  Section,
  t,
  usePaged,
  useQuery,
} from "kit";
import { buyAgain, formatQuantity, useLivePantry } from "../shared";

function Waste({ report: { months, mostWasted, cost } }: { report: WasteReport }) {
  const wasted = months.reduce((sum, month) => sum + month.discarded, 0);
  const eaten = months.reduce((sum, month) => sum + month.consumed, 0);
  if (wasted === 0) return null;
  const share = formatPercent((100 * wasted) / (wasted + eaten), 0);

  return (
    <Section title={t("Thrown away")}>
      <Card>
        <p className="muted">
          {t("{share} of what left the pantry in a year.", { share })}{" "}
          {cost && t("It had cost {amount}.", { amount: formatMoney(cost) })}
        </p>
        <Chart
          kind="bar"
          label={t("Pieces thrown away, by month")}
          format={formatNumber}
          slices={months.map(({ firstDay, discarded }) => ({
            label: formatDate(firstDay, { month: "short" }),
            value: discarded,
            color: "--series-2",
          }))}
        />
        <Facts
          facts={mostWasted.map(({ name, discarded }) => [
            name,
            formatQuantity({ quantity: discarded }),
          ])}
        />
      </Card>
    </Section>
  );
}

function Trips() {
  const trips = useQuery("GET /pantry/trips", { query: { limit: 5 } }).data?.items ?? [];
  if (trips.length === 0) return null;
  const action = t("Delete");

  const remove = async ({ id, total }: ShoppingTrip) => {
    const text = t("If you paid and split it, the debts go too.");
    const isConfirmed = await confirmAction({
      title: `${action} ${formatMoney(total)}?`,
      text,
      action,
    });
    if (isConfirmed) await api("DELETE /pantry/trips/{id}", { id });
  };

  return (
    <Section title={t("Last shopping")}>
      <List>
        {trips.map((trip) => (
          <Row
            key={trip.id}
            title={formatDate(trip.date)}
            value={formatMoney(trip.total)}
            actions={
              <Button
                icon="trash"
                label={`${action}: ${formatDate(trip.date)}`}
                onClick={() => remove(trip)}
              />
            }
          />
        ))}
      </List>
    </Section>
  );
}

export default function Archive() {
  const report = useQuery("GET /pantry/waste").data;
  const uses = usePaged("GET /pantry/uses");
  useLivePantry();
  const text = t("What you consume or throw away appears here.");

  return (
    <Screen title={t("Archive")}>
      {report && <Waste report={report} />}
      <Trips />
      <PagedList query={uses} empty={<Empty icon="archive" title={t("Nothing yet")} text={text} />}>
        {({ id, name, kind, createdAt, ...amount }) => (
          <Row
            key={id}
            title={name}
            detail={joinFacts(
              kind === "discarded" ? t("Thrown away") : t("Consumed"),
              formatQuantity(amount),
              formatAgo(createdAt),
            )}
            actions={
              <>
                <Button
                  icon="arrow-counterclockwise"
                  label={t("Put back: {name}", { name })}
                  onClick={() => api("DELETE /pantry/uses/{id}", { id })}
                />
                <Button
                  icon="cart-plus"
                  label={t("Buy again: {name}", { name })}
                  onClick={() => buyAgain(name)}
                />
              </>
            }
          />
        )}
      </PagedList>
    </Screen>
  );
}
