import type { ComicHolding, ComicIssue, SaveComicHolding } from "api-types";
import {
  api,
  Button,
  Card,
  Field,
  Form,
  type FormValues,
  formatDate,
  formatMoney,
  joinFacts,
  MoneyFields,
  type Option,
  readOptionalMoney,
  Sheet,
  t,
  today,
} from "kit";
import { useState } from "react";

export const holdings: Option<ComicHolding>[] = [
  ["pulled", t("Pull list")],
  ["owned", t("Owned")],
  ["wished", t("Wished")],
];

const save = (id: string, body: SaveComicHolding) =>
  api("PUT /comics/issues/{id}/holding", { id, body });

function PurchaseEditor({ issue, onClose }: { issue: ComicIssue; onClose(): void }) {
  const submit = (values: FormValues) =>
    save(issue.id, {
      holding: "owned",
      paid: readOptionalMoney(values, "paid"),
      acquiredOn: values.optional("acquiredOn") ?? null,
    });

  return (
    <Sheet title={t("Price and day")} onClose={onClose}>
      <Form submit={t("Save")} onSubmit={submit} onDone={onClose}>
        <MoneyFields optional name="paid" label={t("Price paid")} value={issue.paid} />
        <Field
          name="acquiredOn"
          type="date"
          max={today()}
          label={t("Bought on")}
          defaultValue={issue.acquiredOn ?? ""}
        />
      </Form>
    </Sheet>
  );
}

/** Puts an issue on one of the three lists, or takes it off. */
export function HoldingCard({ issue }: { issue: ComicIssue }) {
  const { id, holding, paid, acquiredOn } = issue;
  const [isEditing, setEditing] = useState(false);

  const toggle = (chosen: ComicHolding) =>
    chosen === holding
      ? api("DELETE /comics/issues/{id}/holding", { id })
      : save(id, { holding: chosen });

  return (
    <Card>
      <div className="cluster">
        {holdings.map(([kind, title]) => (
          <Button
            key={kind}
            small
            kind={kind === holding ? "primary" : "plain"}
            pressed={kind === holding}
            onClick={() => toggle(kind)}
          >
            {title}
          </Button>
        ))}
      </div>
      {holding === "owned" && (
        <div className="cluster spread">
          <span className="small muted">
            {joinFacts(
              paid && t("Paid {amount}", { amount: formatMoney(paid) }),
              acquiredOn && formatDate(acquiredOn),
            )}
          </span>
          <Button small kind="quiet" onClick={() => setEditing(true)}>
            {t("Price and day")}
          </Button>
        </div>
      )}
      {isEditing && <PurchaseEditor issue={issue} onClose={() => setEditing(false)} />}
    </Card>
  );
}
