import { type Module, t, tAs } from "kit";

const pantry: Module = {
  name: "pantry",
  title: t("Pantry"),
  icon: "basket",
  order: 3,
  firstStep: {
    path: "/pantry/scan",
    title: t("Scan what is in the fridge"),
    icon: "basket",
  },
  sections: [
    { path: "/pantry", title: t("Stock"), icon: "box-seam" },
    { path: "/pantry/scan", title: t("Scan"), icon: "upc-scan" },
    { path: "/pantry/list", title: tAs("tab of the shopping list", "List"), icon: "cart" },
    { path: "/pantry/archive", title: t("Archive"), icon: "archive" },
  ],
  screens: [
    { path: "/pantry", load: () => import("./stock/Stock") },
    { path: "/pantry/items/{id}", load: () => import("./stock/Item") },
    { path: "/pantry/archive", load: () => import("./stock/Archive") },
    { path: "/pantry/scan", load: () => import("./scan/Scan") },
    { path: "/pantry/list", load: () => import("./list/ShoppingList") },
    { path: "/pantry/household", load: () => import("./household/Household") },
    { path: "/pantry/join", load: () => import("shared/JoinHousehold") },
    { path: "/pantry/shelves", load: () => import("./household/Shelves") },
    { path: "/pantry/products", load: () => import("./household/Products") },
    { path: "/pantry/import", load: () => import("./household/ImportExport") },
  ],
  settings: [{ path: "/pantry/household", title: t("Shelves and warnings"), icon: "bookshelf" }],
};

export default pantry;
