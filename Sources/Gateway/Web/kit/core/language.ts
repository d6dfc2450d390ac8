import catalogues from "all-catalogues";
import { readSaved, save } from "./storage";
import { adoptCatalogue } from "./translate";

const key = "device:language";

/** The language of the texts in the code. */
export const sourceLanguage = "en";

/** Each is the name of a `.po` file, such as `de` or `pt_BR`. */
export const languages = Object.keys(catalogues);

/** As browsers write it: `pt-BR`. */
export const tagOf = (name: string) => name.replace("_", "-");

/** The closest of `languages` to a browser's tag. */
function closestTo(tag: string): string | undefined {
  const exact = languages.find((name) => tagOf(name) === tag);
  return exact ?? languages.find((name) => name === tag.split("-")[0]);
}

function chooseLanguage(): string {
  const saved = readSaved<string>(key);
  if (saved && languages.includes(saved)) return saved;
  return navigator.languages.map(closestTo).find(Boolean) ?? sourceLanguage;
}

/** Fixed while the page lives, so `t` may also be used in constants. */
export const language = chooseLanguage();

/** A language's name for itself, as a menu shows it. */
export function nativeName(name: string): string {
  const tag = tagOf(name);
  const written = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return written.charAt(0).toLocaleUpperCase(tag) + written.slice(1);
}

export function switchLanguage(next: string) {
  const isChange = next !== language && languages.includes(next);
  if (isChange && save(key, next)) location.reload();
}

/**
 * If the catalogue cannot be fetched, as offline after a change of language, the texts stay
 * English.
 */
export async function loadLanguage(numberLocale: string) {
  const loaded = await catalogues[language]?.().catch(() => undefined);
  adoptCatalogue(loaded?.default, (number) => number.toLocaleString(numberLocale));
  document.documentElement.lang = tagOf(loaded ? language : sourceLanguage);
}
