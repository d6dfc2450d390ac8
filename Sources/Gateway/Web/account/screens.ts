import type { ScreenRoute } from "kit";

const beforeSignIn = { access: "anyone", bare: true } as const;

/** The screens that belong to no module. */
export const accountScreens: ScreenRoute[] = [
  { path: "/welcome", load: () => import("./auth/Welcome"), ...beforeSignIn },
  { path: "/welcome/alerts", load: () => import("./auth/FirstChannel"), bare: true },
  { path: "/welcome/modules", load: () => import("./auth/FirstModules"), bare: true },
  { path: "/sign-in", load: () => import("./auth/SignIn"), ...beforeSignIn },
  { path: "/sign-in/callback", load: () => import("./auth/ProviderCallback"), ...beforeSignIn },
  { path: "/register", load: () => import("./auth/Register"), ...beforeSignIn },
  { path: "/setup", load: () => import("./auth/Setup"), ...beforeSignIn },
  { path: "/verify", load: () => import("./auth/Verify"), ...beforeSignIn },
  { path: "/reset", load: () => import("./auth/Reset"), ...beforeSignIn },
  { path: "/glance", load: () => import("./Glance"), access: "visitor", bare: true },
  { path: "/inbox", load: () => import("./Inbox") },
  { path: "/household", load: () => import("./household/Household") },
  { path: "/household/join", load: () => import("shared/JoinHousehold") },
  { path: "/account", load: () => import("./Account") },
  { path: "/account/profile", load: () => import("./settings/Profile") },
  { path: "/account/modules", load: () => import("./settings/Modules") },
  { path: "/account/security", load: () => import("./settings/Security") },
  { path: "/account/devices", load: () => import("./settings/Devices") },
  { path: "/account/tokens", load: () => import("./settings/Tokens") },
  { path: "/account/data", load: () => import("./settings/Data") },
  { path: "/account/channels", load: () => import("./channels/Channels") },
  { path: "/account/notifications", load: () => import("./channels/Preferences") },
  { path: "/admin/users", load: () => import("./admin/Users"), access: "admin" },
  { path: "/admin/invitations", load: () => import("./admin/Invitations"), access: "admin" },
  { path: "/admin/jobs", load: () => import("./admin/Jobs"), access: "admin" },
  { path: "/admin/announcement", load: () => import("./admin/Announcement"), access: "admin" },
];
