import catalogues from "background-catalogues";
import { adoptCatalogue } from "kit/core/translate";
import { loadState } from "./state";

/** The language changes with each pairing, so this comes before each use of `t`. */
export async function adoptUsersLanguage() {
  const { language } = await loadState();
  adoptCatalogue(language ? catalogues[language] : undefined);
}
