import type { Language } from "api-types";
import { readSaved, save } from "./storage";

const key = "device:language";
const preferred = navigator.languages.find((tag) => /^(en|it)\b/.test(tag));

/** Fixed while the page lives, so `t` may also be used in constants. */
export const language: Language = readSaved<Language>(key) ?? (preferred?.startsWith("it") ? "it" : "en");

/** The browser's own region where it speaks the language, such as `en-GB`. */
export const locale = navigator.languages.find((tag) => new RegExp(`^${language}(-[A-Z]{2})?$`).test(tag)) ?? language;

export function switchLanguage(next: Language) {
  if (next !== language && save(key, next)) location.reload();
}

/** A text in both languages. They stand side by side, so neither can be missing. */
export function t(english: string, italian: string): string {
  return language === "it" ? italian : english;
}

/** `plural(3, t("day", "giorno"), t("days", "giorni"))` is "3 days". */
export function plural(count: number, one: string, many: string): string {
  return `${count.toLocaleString(locale)} ${count === 1 ? one : many}`;
}
