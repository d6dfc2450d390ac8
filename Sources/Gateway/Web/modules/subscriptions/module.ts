import { type Module, t, tAs } from "kit";

const subscriptions: Module = {
  name: "subscriptions",
  title: t("Subscriptions"),
  shortTitle: t("Renewals"),
  icon: "arrow-repeat",
  order: 2,
  firstStep: {
    path: "/subscriptions/new",
    title: t("Add a subscription"),
    icon: "arrow-repeat",
  },
  sections: [
    { path: "/subscriptions", title: t("Overview"), icon: "pie-chart" },
    { path: "/subscriptions/all", title: tAs("tab of subscriptions", "List"), icon: "list-ul" },
  ],
  screens: [
    { path: "/subscriptions", load: () => import("./overview/Overview") },
    { path: "/subscriptions/all", load: () => import("./AllSubscriptions") },
    { path: "/subscriptions/categories", load: () => import("./Categories") },
    { path: "/subscriptions/find", load: () => import("./finding/Find") },
    { path: "/subscriptions/import", load: () => import("./finding/Wallos") },
    { path: "/subscriptions/new", load: () => import("./editing/Add") },
    { path: "/subscriptions/{id}/edit", load: () => import("./editing/Edit") },
    { path: "/subscriptions/{id}", load: () => import("./detail/SubscriptionScreen") },
  ],
};
export default subscriptions;
