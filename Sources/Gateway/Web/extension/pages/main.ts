import { loadLanguage } from "kit/core/language";
import { formats } from "kit/core/region";
import { loadTexts } from "kit/core/translate";

// The pages' constants hold texts, so they are loaded after the catalogue.
async function start() {
  await loadLanguage(formats.numberLocale);
  await Promise.all([loadTexts("extension"), loadTexts("prices")]);
  await import("./start");
}

void start();
