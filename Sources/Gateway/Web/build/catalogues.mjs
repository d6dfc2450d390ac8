// Turns the gettext catalogues into modules that hold only what a browser shows.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { debianPackage, root } from "./tools.mjs";

const { po } = debianPackage("gettext-parser");
const folder = process.env.TRANSLATIONS ?? join(root, "../../Shared/Translations");
const problemContext = "problem:";
const sourceLanguage = "en";

function parse(file) {
  const { headers, translations } = po.parse(readFileSync(join(folder, file)), "utf-8");
  const entries = Object.values(translations).flatMap(Object.values);
  return { pluralForms: headers["Plural-Forms"], entries: entries.filter((entry) => entry.msgid) };
}

const keyOf = ({ msgctxt, msgid }) => (msgctxt ? `${msgctxt}\u0004${msgid}` : msgid);
const isProblem = (entry) => entry.msgctxt?.startsWith(problemContext);
const isTranslated = (entry) =>
  entry.msgstr.every(Boolean) && !entry.comments?.flag?.includes("fuzzy");

const template = parse("messages.pot").entries;
const files = readdirSync(folder).filter((file) => file.endsWith(".po"));
const catalogues = new Map(files.sort().map((file) => [basename(file, ".po"), parse(file)]));

export const languages = [sourceLanguage, ...catalogues.keys()];

/**
 * The rule is a C expression, which JavaScript reads alike.
 * It becomes code, so it may hold nothing else.
 */
function pluralRule(language) {
  if (language === sourceLanguage) return "n != 1";
  const header = catalogues.get(language).pluralForms ?? "";
  const rule = /\bplural=([n\d\s%<>=!&|?:()]+);?\s*$/.exec(header)?.[1];
  if (!rule) throw new Error(`${language}.po has no usable Plural-Forms header.`);
  return rule;
}

/** The template's entries that have a translation, each with its `forms`. */
function translated(language) {
  if (language === sourceLanguage) {
    return template.filter(isProblem).map((entry) => ({ ...entry, forms: [entry.msgid] }));
  }
  const done = catalogues.get(language).entries.filter(isTranslated);
  const forms = new Map(done.map((entry) => [keyOf(entry), entry.msgstr]));
  return template
    .map((entry) => ({ ...entry, forms: forms.get(keyOf(entry)) }))
    .filter((entry) => entry.forms);
}

/** The web app's files that use the entry's text. */
function filesUsing(entry) {
  const prefix = "Sources/Gateway/Web/";
  const files = entry.comments?.reference?.split(/\s+/) ?? [];
  return files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
}

/** The part of a catalogue with a file's texts. There is none for what every screen needs. */
function partOf(file) {
  const [layer, name, ...rest] = file.split("/");
  if (layer === "account" || layer === "extension") return layer;
  const isScreenOfModule = layer === "modules" && rest[0] !== "module.ts";
  return isScreenOfModule ? name : undefined;
}

const isForEveryScreen = (entry) => filesUsing(entry).some((file) => !partOf(file));

function textsSource(entries) {
  const texts = entries.map((entry) => [
    keyOf(entry),
    entry.msgid_plural ? entry.forms : entry.forms[0],
  ]);
  return JSON.stringify(Object.fromEntries(texts));
}

/** The source of a `Catalogue`. */
function catalogueSource(language, { texts, problems = [], partLoaders = [] }) {
  const byReason = problems.map((entry) => [
    entry.msgctxt.slice(problemContext.length),
    entry.forms[0],
  ]);
  return `{
    texts: ${textsSource(texts)},
    problems: ${JSON.stringify(Object.fromEntries(byReason))},
    pluralForm: (n) => Number(${pluralRule(language)}),
    parts: {${partLoaders}},
  }`;
}

/** The names of all of a language's files start with this. */
export const catalogueName = (language) => `catalogue-${language}`;

function writeLanguage(language, out) {
  const entries = translated(language);
  const onDemand = entries.filter((entry) => !isForEveryScreen(entry));
  const partsUsing = (entry) => filesUsing(entry).map(partOf);
  const partLoaders = [];
  for (const part of new Set(onDemand.flatMap(partsUsing))) {
    const file = `${catalogueName(language)}-${part}.js`;
    const texts = onDemand.filter((entry) => partsUsing(entry).includes(part));
    writeFileSync(join(out, file), `export default ${textsSource(texts)}`);
    partLoaders.push(`"${part}": () => import("./${file}")`);
  }
  const source = catalogueSource(language, {
    texts: entries.filter(isForEveryScreen),
    problems: entries.filter(isProblem),
    partLoaders,
  });
  writeFileSync(join(out, `${catalogueName(language)}.js`), `export default ${source}`);
}

function backgroundSource(language) {
  const isInBackground = (file) => file.startsWith("extension/background/");
  const texts = translated(language).filter((entry) => filesUsing(entry).some(isInBackground));
  return catalogueSource(language, { texts });
}

const objectOfLanguages = (sourceOf) =>
  `export default {${languages.map((language) => `${JSON.stringify(language)}: ${sourceOf(language)}`)}}`;

/** Writes the modules that `generated.d.ts` declares. */
export function writeCatalogues(out) {
  for (const language of languages) writeLanguage(language, out);
  const loader = (language) => `() => import("./${catalogueName(language)}.js")`;
  writeFileSync(join(out, "all-catalogues.js"), objectOfLanguages(loader));

  writeFileSync(join(out, "background-catalogues.js"), objectOfLanguages(backgroundSource));
}

/** A `t` for the texts that the build itself writes into pages and manifests. */
export function translator(language) {
  const entries = translated(language);
  return (text) => entries.find((entry) => keyOf(entry) === text)?.forms[0] ?? text;
}
