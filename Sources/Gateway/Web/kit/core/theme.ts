import { savedStore } from "./storage";
import { createStore } from "./store";

export type Theme = "system" | "light" | "dark";

export const theme = savedStore<Theme>("device:theme", "system");
export const isDark = createStore(false);

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  const dark = theme.get() === "system" ? systemIsDark.matches : theme.get() === "dark";
  const root = document.documentElement;
  root.dataset.theme = dark ? "dark" : "light";
  const background = getComputedStyle(root).getPropertyValue("--background");
  for (const tag of document.querySelectorAll("meta[name=theme-color]")) {
    tag.setAttribute("content", background);
  }
  isDark.set(dark);
}

theme.subscribe(apply);
systemIsDark.addEventListener("change", apply);
apply();
