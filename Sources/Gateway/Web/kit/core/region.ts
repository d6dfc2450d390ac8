import { language, tagOf } from "./language";
import { regionalFormats, regionOfBrowser } from "./regionalFormats";
import { readSaved, save } from "./storage";

const key = "device:region";
const chosenRegion = readSaved<string>(key);

export const browserRegion = regionOfBrowser(navigator.languages);

/** Fixed while the page lives, as the language is. */
export const formats = regionalFormats(tagOf(language), chosenRegion ?? browserRegion);

/** Without a region, the browser's own counts. */
export function switchRegion(next: string | undefined) {
  if (next === chosenRegion || !save(key, next)) return;
  const changesFormats = (next ?? browserRegion) !== (chosenRegion ?? browserRegion);
  if (changesFormats) location.reload();
}
