import type { ScreenRoute } from "kit";

const entry = { access: "anyone", bare: true } as const;

/** The screens that belong to no module. */
export const accountScreens: ScreenRoute[] = [
  { path: "/welcome", load: () => import("./entry/Welcome"), ...entry },
  { path: "/sign-in", load: () => import("./entry/SignIn"), ...entry },
  { path: "/sign-in/callback", load: () => import("./entry/ProviderCallback"), ...entry },
  { path: "/register", load: () => import("./entry/Register"), ...entry },
  { path: "/setup", load: () => import("./entry/Setup"), ...entry },
  { path: "/verify", load: () => import("./entry/Verify"), ...entry },
  { path: "/reset", load: () => import("./entry/Reset"), ...entry },
  { path: "/glance", load: () => import("./Glance"), access: "visitor", bare: true },
];
