import type { IconName } from "kit";

const icons: [RegExp, IconName][] = [
  [/price-drop|all-time-low|cheaper/, "graph-down-arrow"],
  [/price-rise/, "graph-up-arrow"],
  [/comment/, "chat"],
  [/^return$/, "arrow-return-left"],
  [/back-in-stock/, "box-seam"],
  [/morning-brief/, "sun"],
  [/ledger/, "cash-coin"],
  [/broadcast/, "megaphone"],
  [/subscription|renewal|trial/, "arrow-repeat"],
  [/pantry|expir/, "basket"],
  [/comic|release/, "book"],
  [/football/, "trophy"],
];

/** For the kind of a notification or of an agenda entry. */
export const kindIcon = (kind: string): IconName =>
  icons.find(([pattern]) => pattern.test(kind))?.[1] ?? "bell";
