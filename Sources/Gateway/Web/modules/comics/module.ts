import { type Module, t, tAs } from "kit";

const comics: Module = {
  name: "comics",
  title: t("Comics"),
  icon: "book",
  order: 4,
  firstStep: { path: "/comics/search", title: t("Follow a series"), icon: "book" },
  sections: [
    { path: "/comics", title: t("Up Next"), icon: "calendar-week" },
    { path: "/comics/to-read", title: t("To Read"), icon: "bookmark" },
    { path: "/comics/series", title: tAs("several", "Series"), icon: "collection" },
    { path: "/comics/collection", title: t("Collection"), icon: "box-seam" },
    { path: "/comics/lists", title: t("Lists"), icon: "list-ol" },
  ],
  screens: [
    { path: "/comics", load: () => import("./UpNext") },
    { path: "/comics/to-read", load: () => import("./ToRead") },
    { path: "/comics/search", load: () => import("./Search") },
    { path: "/comics/statistics", load: () => import("./Statistics") },
    { path: "/comics/import", load: () => import("./Import") },
    { path: "/comics/sources", load: () => import("./sources/Sources") },
    { path: "/comics/collection", load: () => import("./collection/Collection") },
    { path: "/comics/series", load: () => import("./series/YourSeries") },
    { path: "/comics/series/{id}", load: () => import("./series/SeriesScreen") },
    { path: "/comics/issues/{id}", load: () => import("./issues/IssueScreen") },
    { path: "/comics/lists", load: () => import("./lists/Lists") },
    { path: "/comics/lists/{id}", load: () => import("./lists/ListScreen") },
  ],
};
export default comics;
