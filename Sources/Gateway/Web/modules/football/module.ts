import { type Module, t } from "kit";

const open = { access: "visitor" } as const;

const football: Module = {
  name: "football",
  title: t("Football"),
  icon: "trophy",
  order: 5,
  firstStep: { path: "/football/teams", title: t("Follow your team"), icon: "trophy" },
  sections: [
    { path: "/football", title: t("Matches"), icon: "calendar-event" },
    { path: "/football/odds", title: t("Odds"), icon: "percent" },
    { path: "/football/ticket", title: t("Ticket"), icon: "ticket-perforated" },
    { path: "/football/tables", title: t("Tables"), icon: "list-ol" },
    { path: "/football/news", title: t("News"), icon: "newspaper" },
  ],
  screens: [
    { path: "/football", load: () => import("./Matches"), ...open },
    { path: "/football/odds", load: () => import("./ticket/Odds"), ...open },
    { path: "/football/ticket", load: () => import("./ticket/Ticket"), ...open },
    { path: "/football/tables", load: () => import("./teams/Tables"), ...open },
    { path: "/football/news", load: () => import("./News"), ...open },
    { path: "/football/matches/{id}", load: () => import("./match/MatchScreen"), ...open },
    { path: "/football/teams", load: () => import("./teams/Teams"), ...open },
    { path: "/football/teams/{id}", load: () => import("./teams/Team"), ...open },
  ],
  settings: [{ path: "/football/teams", title: t("Followed teams"), icon: "star" }],
};

export default football;
