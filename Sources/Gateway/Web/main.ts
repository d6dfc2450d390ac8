import { language, loadLanguage } from "kit/core/language";
import { formats } from "kit/core/region";

// The app's constants hold texts, so it is loaded after the catalogue.
void loadLanguage(formats.numberLocale).then(() => import("./frame/start"));

// The worker is absent over plain HTTP, where the app works without it.
addEventListener("load", () => {
  navigator.serviceWorker?.register(`/worker.js?language=${language}`).catch(() => undefined);
});
