import allModules from "all-modules";
import { type Module, useQuery, useUser } from "kit";

/**
 * The modules that are switched on, in their order.
 * A link opens their screens even if the user has hidden them.
 */
export function useInstalledModules(): Module[] {
  const enabled: string[] = ["today", ...(useQuery("GET /status").data?.modules ?? [])];
  return allModules
    .filter((module) => enabled.includes(module.name))
    .sort((a, b) => a.order - b.order);
}

/** Those to show in the navigation. */
export function useModules(): Module[] {
  const user = useUser();
  const hidden: string[] = user ? (user.hiddenModules ?? []) : ["today"];
  return useInstalledModules().filter((module) => !hidden.includes(module.name));
}

/** Where `/` leads. */
export function useStartPath(): string {
  const user = useUser();
  const modules = useModules();
  if (user?.startPage === null) return "/welcome/modules";
  const start = modules.find((module) => module.name === user?.startPage) ?? modules[0];
  return start?.sections[0].path ?? "/account";
}
