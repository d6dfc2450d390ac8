export type DecimalMark = "." | ",";

export const decimalMarkOf = (locale: string): DecimalMark =>
  (1.5).toLocaleString(locale).includes(",") ? "," : ".";

const ungrouped = /^\d*$/;
const groupedInThrees = /^[1-9]\d{0,2}(\D)(\d{3}\1)*\d{3}$/;
/** Indian grouping has twos before the last three. */
const groupedInTwos = /^[1-9]\d?,(\d\d,)+\d{3}$/;
const groupings = [ungrouped, groupedInThrees, groupedInTwos];

const unitAtEitherEnd = /^[\s\p{Sc}]+|[\s\p{Sc}%]+$/gu;
/** As in the German `12,–`. */
const dashForNoCents = /[.,][-–]$/;
const spaceOrApostrophe = /[\s'’]/g;

function readWith(mark: DecimalMark, digits: string): string | undefined {
  const [whole = "", decimals = "", ...surplus] = digits.split(mark);
  if (surplus.length > 0 || /\D/.test(decimals)) return undefined;
  if (!whole && !decimals) return undefined;
  if (!groupings.some((grouping) => grouping.test(whole))) return undefined;
  const integer = whole.replace(/\D/g, "").replace(/^0+/, "") || "0";
  return decimals ? `${integer}.${decimals}` : integer;
}

/**
 * What a typed number can mean, as the API writes it: nothing, one number, or two, as `1.200` can.
 * A lone mark before three digits groups thousands if the user's decimal mark is the other one.
 */
export function readingsOf(text: string, usersMark?: DecimalMark): string[] {
  const digits = text
    .normalize("NFKC")
    .replace(unitAtEitherEnd, "")
    .replace(dashForNoCents, "")
    .replace(spaceOrApostrophe, " ");
  if (!/^[\d., ]+$/.test(digits)) return [];
  const byMark = { ".": readWith(".", digits), ",": readWith(",", digits) };
  const readings = [...new Set(Object.values(byMark))].filter(
    (reading): reading is string => !!reading,
  );
  const grouped = usersMark && !digits.includes(usersMark) && byMark[usersMark];
  return grouped ? [grouped] : readings.sort((one, other) => Number(other) - Number(one));
}

/**
 * Written so that nobody can take it for another: thousands set apart by spaces, and no third
 * decimal that is 0.
 */
export function spelledOut(number: string, mark: DecimalMark): string {
  const [whole = "", decimals = ""] = number.split(".");
  const shown = decimals.length === 3 ? decimals.replace(/0+$/, "") : decimals;
  const narrowSpace = "\u202f";
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, narrowSpace);
  return shown ? grouped + mark + shown : grouped;
}
