import type { TablePreview } from "api-types";
import { messageFor } from "../api/problem";
import { type Option, Select } from "../components/Fields";
import { plural, t } from "../core/translate";
import type { ReadingOptions } from "./FileOptions";

interface Props {
  table: TablePreview;
  choose(change: ReadingOptions): void;
}

/** Up to so many are quickly answered one by one. */
const fewDoubts = 5;

const unanswered: Option = ["", t("Choose…")];
const answers: Option[] = [
  ["booked", t("Count as payments")],
  ["not-booked", t("Do not count")],
];

/** A statement's rows that may be no payments, with a choice for each reason. */
export function DoubtfulRows({ table: { doubts, reading }, choose }: Props) {
  if (!doubts) return null;
  const openCount = doubts.filter(({ isPayment }) => typeof isPayment !== "boolean").length;

  const answer = (key: string, isPayment: boolean) => {
    const payments = reading.payments?.filter((other) => other !== key) ?? [];
    const notPayments = reading.notPayments?.filter((other) => other !== key) ?? [];
    (isPayment ? payments : notPayments).push(key);
    choose({ payments, notPayments });
  };

  return (
    <>
      {doubts.map(({ key, problem, payees, lineCount, isPayment }) => {
        const isOpen = typeof isPayment !== "boolean";
        const chosen = isPayment ? "booked" : "not-booked";
        const rows = plural(lineCount, "{count} row", "{count} rows");
        return (
          <Select
            key={key}
            label={payees.length > 0 ? `${payees.join(", ")} (${rows})` : rows}
            hint={
              <span className={isOpen ? "warn" : undefined}>
                {messageFor(problem.code, problem)}
              </span>
            }
            options={isOpen ? [unanswered, ...answers] : answers}
            value={isOpen ? "" : chosen}
            onChange={({ target }) => answer(key, target.value === "booked")}
          />
        );
      })}
      {(openCount > fewDoubts || reading.otherStates) && (
        <Select
          label={t("All other doubtful rows")}
          options={reading.otherStates ? answers : [unanswered, ...answers]}
          value={reading.otherStates ?? ""}
          onChange={({ target }) =>
            choose({ otherStates: target.value as ReadingOptions["otherStates"] })
          }
        />
      )}
    </>
  );
}
