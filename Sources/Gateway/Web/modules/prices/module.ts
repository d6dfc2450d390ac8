import { type Module, t, tAs } from "kit";

const open = { access: "visitor" } as const;

const prices: Module = {
  name: "prices",
  title: t("Prices"),
  icon: "tag",
  order: 1,
  firstStep: { path: "/add", title: t("Track a product"), icon: "tag" },
  sections: [
    { path: "/prices", title: t("Home"), icon: "house" },
    { path: "/tracked", title: t("Tracked"), icon: "bookmark" },
    { path: "/lists", title: t("Lists"), icon: "list-ul" },
    { path: "/explore", title: t("Explore"), icon: "compass" },
    { path: "/purchases", title: tAs("tab of purchases", "Bought"), icon: "bag-check" },
    { path: "/comparisons", title: tAs("tab of comparisons", "Compare"), icon: "shop" },
    { path: "/prices/import", title: t("Import"), icon: "arrow-down-up" },
  ],
  screens: [
    { path: "/prices", load: () => import("./home/Home"), ...open },
    { path: "/explore", load: () => import("./explore/Explore"), ...open },
    { path: "/explore/{kind}", load: () => import("./explore/FullRanking"), ...open },
    { path: "/products/{id}", load: () => import("./product/ProductScreen"), ...open },
    { path: "/tracked", load: () => import("./tracked/Tracked") },
    { path: "/lists", load: () => import("./lists/Lists") },
    { path: "/lists/{id}", load: () => import("./lists/ListScreen") },
    { path: "/shared/{code}", load: () => import("./lists/SharedList"), access: "anyone" },
    { path: "/purchases", load: () => import("./purchases/Purchases") },
    { path: "/comparisons", load: () => import("./comparisons/Comparisons") },
    { path: "/comparisons/{id}", load: () => import("./comparisons/ComparisonScreen") },
    { path: "/add", load: () => import("./adding/Add") },
    { path: "/prices/sharing", load: () => import("./adding/Sharing") },
    { path: "/prices/extension", load: () => import("./supplying/Extension") },
    { path: "/prices/default-rule", load: () => import("./tracking/DefaultRule") },
    { path: "/prices/import", load: () => import("./ImportExport") },
    { path: "/admin/corrections", load: () => import("./admin/Corrections"), access: "admin" },
    { path: "/admin/shops", load: () => import("./admin/Shops"), access: "admin" },
    {
      path: "/admin/shops/{name}/details",
      load: () => import("./admin/ShopScreen"),
      access: "admin",
    },
  ],
  settings: [
    {
      path: "/prices/default-rule",
      title: t("Defaults for new products"),
      icon: "sliders",
    },
    { path: "/prices/sharing", title: t("Add from anywhere"), icon: "share" },
    { path: "/prices/extension", title: t("Browser extension"), icon: "puzzle" },
    { path: "/prices/import", title: t("Import and export"), icon: "arrow-down-up" },
  ],
  adminSettings: [
    { path: "/admin/corrections", title: t("Reported prices"), icon: "flag" },
    { path: "/admin/shops", title: t("Shops"), icon: "shop" },
  ],
  glance: () => import("./GlanceCard"),
};

export default prices;
