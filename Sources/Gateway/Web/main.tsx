import { language } from "kit";
import { createRoot } from "react-dom/client";
import { App } from "./frame/App";

document.documentElement.lang = language;
const container = document.getElementById("app");
if (container) createRoot(container).render(<App />);

// Absent over plain HTTP, where the app works without it.
addEventListener("load", () => navigator.serviceWorker?.register("/worker.js").catch(() => undefined));
