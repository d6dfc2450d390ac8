import type { Option } from "../components/Fields";
import type { Tone } from "../components/States";
import { t, tAs } from "../core/translate";

/**
 * A role that is not here is a heading of another program's file, and is shown as that writes it.
 */
const roleTitles: Record<string, string> = {
  date: t("Date"),
  payee: t("Payee"),
  details: t("Description"),
  amount: t("Amount"),
  debit: t("Money out"),
  credit: t("Money in"),
  direction: t("In or out"),
  balance: t("Balance"),
  currency: t("Currency"),
  status: t("Status"),
  url: t("Link or ASIN"),
  locale: t("Amazon shop"),
  title: t("Title"),
  target: t("Target price"),
  percent: t("Percent"),
  rule: t("Rule"),
  tags: t("Tags"),
  private: t("Private"),
  paused: t("On hold"),
  name: t("Name"),
  quantity: t("Quantity"),
  unit: t("Unit"),
  "expires on": t("Expiry date"),
  opened: t("Opened"),
  pantry: tAs("one storage place", "Pantry"),
  category: t("Category"),
  barcode: t("Barcode"),
  description: t("Description"),
  minimum: t("Minimum"),
};

export const roleTitle = (role: string) => roleTitles[role] ?? role;

export const verdicts: Record<string, [string, Tone]> = {
  payment: [t("Payment"), "accent"],
  "money-in": [tAs("one row", "Money in"), "neutral"],
  "not-booked": [t("Not booked"), "neutral"],
  unreadable: [t("Unreadable"), "bad"],
};

interface Setting {
  name: "sign" | "scale" | "dateOrder" | "decimalMark";
  label: string;
  question: string;
  options: Option[];
}

export const dateOrders: Option[] = [
  ["day-first", "31/12/2027"],
  ["month-first", "12/31/2027"],
  ["year-first", "27-12-31"],
];
export const decimalMarks: Option[] = [
  ["point", "1,234.56"],
  ["comma", "1.234,56"],
];

export const settings: Setting[] = [
  {
    name: "sign",
    label: t("Payments are"),
    question: t("Nothing shows which way the money went. Choose one, and check the rows."),
    options: [
      ["negative", t("Negative or debits")],
      ["positive", t("Positive or credits")],
    ],
  },
  {
    name: "scale",
    label: t("Amounts are in"),
    question: t("No amount has decimals. Are they cents?"),
    options: [
      ["units", t("Whole units")],
      ["cents", t("Cents")],
    ],
  },
  {
    name: "dateOrder",
    label: t("Order of dates"),
    question: t("The dates can be read in more than one order."),
    options: dateOrders,
  },
  {
    name: "decimalMark",
    label: t("Numbers look like"),
    question: t("Is 1.234 about one, or about a thousand?"),
    options: decimalMarks,
  },
];

export const encodings: Option[] = [
  ["windows-1252", t("Western European")],
  ["windows-1250", t("Central European")],
  ["windows-1251", t("Cyrillic")],
  ["windows-1253", t("Greek")],
  ["windows-1254", t("Turkish")],
  ["macintosh", "Mac Roman"],
  ["shift_jis", t("Japanese")],
  ["gb18030", t("Chinese")],
  ["utf-16le", "UTF-16 LE"],
  ["utf-16be", "UTF-16 BE"],
];
