import type { NewComicIssue } from "api-types";
import {
  addDays,
  Field,
  type FormValues,
  isoDay,
  MoneyFields,
  plural,
  readOptionalMoney,
  Select,
  t,
} from "kit";

const longestRun = 5000;

/** `1..12, ½` is thirteen numbers. The range has dots, because `479-480` is one issue. */
function numbersIn(text: string): string[] {
  return text.split(",").flatMap((part) => {
    const range = /^\s*(-?\d+)\s*(?:\.{2,3}|…)\s*(\d+)\s*$/.exec(part);
    if (!range) return part.trim() ? [part.trim()] : [];
    const first = Number(range[1]);
    const length = Number(range[2]) - first + 1;
    if (length < 1 || length > longestRun) {
      throw new Error(
        plural(
          longestRun,
          "A run has from 1 to {count} issue.",
          "A run has from 1 to {count} issues.",
        ),
      );
    }
    return Array.from({ length }, (_, index) => String(first + index));
  });
}

function monthsLater(day: string, count: number): string {
  const date = new Date(day);
  const dayOfMonth = date.getUTCDate();
  // Day 0 of a month is the last day of the month before, and a shorter month must end there.
  date.setUTCMonth(date.getUTCMonth() + count + 1, 0);
  date.setUTCDate(Math.min(dayOfMonth, date.getUTCDate()));
  return isoDay(date, "UTC");
}

export function readRun(values: FormValues): NewComicIssue[] {
  const first = values.optional("firstDate");
  const days = values.number("days");
  const numbers = numbersIn(values.text("issues"));
  const coverPrice = readOptionalMoney(values, "coverPrice");
  if (numbers.length === 0 && first) return [{ onSaleDate: first, coverPrice }];
  return numbers.map((number, index) => ({
    number,
    coverPrice,
    onSaleDate: first && (days ? addDays(first, index * days) : monthsLater(first, index)),
  }));
}

export function RunFields() {
  return (
    <>
      <Field
        name="issues"
        label={t("Issue numbers")}
        placeholder="1..12"
        hint={t("Such as 0, 1..12, ½. For an issue without a number, give only its date.")}
      />
      <div className="pair">
        <Field name="firstDate" type="date" label={t("First on sale")} />
        <Select
          name="days"
          label={t("After that")}
          options={[
            ["", t("every month")],
            ["28", plural(4, "every {count} week", "every {count} weeks")],
            ["14", plural(2, "every {count} week", "every {count} weeks")],
            ["7", t("every week")],
          ]}
        />
      </div>
      <MoneyFields optional name="coverPrice" label={t("Cover price")} />
    </>
  );
}
