import { type Module, t } from "kit";

const ledger = () => import("./ledger/Ledger");
const friends = () => import("./ledger/Friends");

/** What joins the modules. Every user has it. */
const today: Module = {
  name: "today",
  title: t("Today"),
  icon: "sun",
  order: 0,
  sections: [
    { path: "/today", title: t("To do"), icon: "sun" },
    { path: "/agenda", title: t("Agenda"), icon: "calendar3" },
    { path: "/spending", title: t("Spending"), icon: "bar-chart" },
    { path: "/ledger", title: t("Debts"), icon: "cash-coin" },
    { path: "/friends", title: t("Friends"), icon: "people" },
  ],
  screens: [
    { path: "/today", load: () => import("./Today") },
    { path: "/agenda", load: () => import("./agenda/Agenda") },
    { path: "/spending", load: () => import("./Spending") },
    { path: "/ledger", load: ledger },
    { path: "/friends", load: friends },
    // Notifications of the first release lead here.
    { path: "/subscriptions/ledger", load: ledger },
    { path: "/subscriptions/friends", load: friends },
  ],
  glance: () => import("./GlanceCard"),
};
export default today;
