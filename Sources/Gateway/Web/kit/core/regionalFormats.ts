// Intl knows only the usual pairs of language and region. Asked for `de-US`, it writes as in
// Germany. For such a pair, this takes the words from the language and the rest from the region.

type DateOptions = Intl.DateTimeFormatOptions;

export interface RegionalFormats {
  /** For what is all words, such as "3 days ago" and the names of countries. */
  wordLocale: string;
  numberLocale: string;
  formatDate(date: Date, options: DateOptions): string;
}

const regionIn = (tag: string) => /^[a-z]+(?:-[A-Z][a-z]{3})?-([A-Z]{2})\b/.exec(tag)?.[1];
const languageIn = (tag: string) => tag.split("-")[0] ?? tag;

/** The one that the browser names for its first language, or else that language's likeliest. */
export function regionOfBrowser(tags: readonly string[]): string {
  const first = languageIn(tags[0] ?? "en");
  const named = tags
    .filter((tag) => languageIn(tag) === first)
    .map(regionIn)
    .find(Boolean);
  return named ?? new Intl.Locale(first).maximize().region ?? "US";
}

const isKnownPair = (locale: string) =>
  new Intl.DateTimeFormat(locale).resolvedOptions().locale === locale;

/**
 * How most people in the region write, but in the digits and the calendar of the rest of the app.
 */
function localeOfRegion(region: string): string {
  const { language } = new Intl.Locale("und", { region }).maximize();
  return `${language}-${region}-u-ca-gregory-nu-latn`;
}

function putsMonthFirst(locale: string): boolean {
  const parts = new Intl.DateTimeFormat(locale, { day: "numeric", month: "long" }).formatToParts();
  return parts.find(({ type }) => type === "day" || type === "month")?.type === "month";
}

const hasTwelveHours = (locale: string) =>
  new Intl.DateTimeFormat(locale, { hour: "numeric" }).resolvedOptions().hour12;

/** A style may give the month as a number in one locale and as a word in another. */
function wordsOnly({ dateStyle, timeStyle, ...others }: DateOptions): DateOptions {
  return dateStyle ? { ...others, day: "numeric", month: "short" } : others;
}

/** Writes the date as `pattern` does, with the names of month and weekday from `language`. */
function withWordsOf(language: string, pattern: string, date: Date, options: DateOptions) {
  const words = new Intl.DateTimeFormat(language, wordsOnly(options)).formatToParts(date);
  const parts = new Intl.DateTimeFormat(pattern, options).formatToParts(date);
  const texts = parts.map((part) => {
    const isName = part.type === "month" || part.type === "weekday";
    const word = isName ? words.find(({ type }) => type === part.type) : undefined;
    return (word ?? part).value;
  });
  return texts.join("");
}

function mixedFormats(language: string, region: string): RegionalFormats {
  const regional = localeOfRegion(region);
  const isMonthFirst = putsMonthFirst(regional);
  const hasSameOrder = isMonthFirst === putsMonthFirst(language);
  // English patterns have no words of their own between the parts, as Spanish has "de".
  const pattern = isMonthFirst ? "en-US" : "en-GB";
  const hourCycle = hasTwelveHours(regional) ? "h12" : "h23";

  return {
    wordLocale: language,
    numberLocale: regional,
    formatDate(date, options) {
      const asInRegion = date.toLocaleString(regional, options);
      if (!/\p{L}/u.test(asInRegion)) return asInRegion;
      const withClock = { ...options, hourCycle } as const;
      const hasDay = !!options.day || !!options.dateStyle;
      if (hasSameOrder || !hasDay) return date.toLocaleString(language, withClock);
      return withWordsOf(language, pattern, date, withClock);
    },
  };
}

/** In much of Europe, Intl's English writes the number 1.234,56 but the amount €1,234.56. */
function hasForeignMoneyMarks(locale: string): boolean {
  if (languageIn(locale) !== "en") return false;
  const sample = 1234.56;
  const amount = sample.toLocaleString(locale, { style: "currency", currency: "EUR" });
  return !amount.includes(sample.toLocaleString(locale));
}

export function regionalFormats(languageTag: string, region: string): RegionalFormats {
  const pair = `${languageIn(languageTag)}-${region}`;
  if (!isKnownPair(pair)) return mixedFormats(languageTag, region);
  return {
    wordLocale: pair,
    numberLocale: hasForeignMoneyMarks(pair) ? localeOfRegion(region) : pair,
    formatDate: (date, options) => date.toLocaleString(pair, options),
  };
}
