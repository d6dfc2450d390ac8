// Texts are written in English, and looked up in the catalogue of the user's language.
// `make translations` collects them from the calls, so each text must be a string literal.

/** What the build makes of a `.po` file. */
export interface Catalogue {
  /** By `keyOf`. A text that depends on a count has one for each plural form. */
  texts: Record<string, string | string[]>;
  pluralForm(count: number): number;
  /** The server's refusals, by their `reason`. */
  problems: Record<string, string>;
  /** Fetches the texts that only one module uses, or only `account` or `extension`. */
  parts: Record<string, () => Promise<{ default: Catalogue["texts"] }>>;
}

type Value = string | number;
type Values = Record<string, Value>;
type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;
/** The compiler asks for a value for each placeholder. */
type ValuesFor<Names extends string> = [Names] extends [never]
  ? []
  : [values: Record<Names, Value>];

let catalogue: Catalogue | undefined;
let formatNumber: (number: number) => string = String;

/** The app's constants hold texts, so this comes before the app is loaded. */
export function adoptCatalogue(chosen: Catalogue | undefined, numberFormat = formatNumber) {
  catalogue = chosen;
  formatNumber = numberFormat;
}

/** Comes before the code that uses the part's texts is loaded, since constants hold some. */
export async function loadTexts(part: string) {
  const loaded = await catalogue?.parts[part]?.();
  if (catalogue && loaded) Object.assign(catalogue.texts, loaded.default);
}

/** gettext's own way to join a context and a text. */
const keyOf = (context: string, text: string) => `${context}\u0004${text}`;

function fill(text: string, values: Values = {}): string {
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

function lookUp(key: string): string | undefined {
  const found = catalogue?.texts[key];
  return typeof found === "string" ? found : undefined;
}

function lookUpPlural(key: string, count: number): string | undefined {
  const forms = catalogue?.texts[key];
  if (!catalogue || !Array.isArray(forms)) return undefined;
  return forms[catalogue.pluralForm(count)];
}

/** `t("Delete {name}?", { name })` */
export function t<Text extends string>(
  text: Text,
  ...[values]: ValuesFor<Placeholders<Text>>
): string {
  return fill(lookUp(text) ?? text, values);
}

/** For English words that have several meanings: `tAs("verb", "Link")`. */
export function tAs<Text extends string>(
  context: string,
  text: Text,
  ...[values]: ValuesFor<Placeholders<Text>>
): string {
  return fill(lookUp(keyOf(context, text)) ?? text, values);
}

/** `plural(3, "{count} day", "{count} days")` */
export function plural<Text extends string>(
  count: number,
  one: string,
  many: Text,
  ...[values]: ValuesFor<Exclude<Placeholders<Text>, "count">>
): string {
  const english = count === 1 ? one : many;
  return fill(lookUpPlural(one, count) ?? english, { ...(values as Values | undefined), count });
}

/** Nothing for a reason that the catalogue lacks. */
export function translateProblem(reason: string, parameters?: Values): string | undefined {
  const text = catalogue?.problems[reason];
  return text && fill(text, parameters);
}
