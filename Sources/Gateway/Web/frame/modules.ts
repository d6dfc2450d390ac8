import allModules from "all-modules";
import { type Module, useQuery } from "kit";

/** The modules that are switched on, in their order. */
export function useModules(): Module[] {
  const enabled: string[] = useQuery("GET /status").data?.modules ?? [];
  return allModules.filter((module) => enabled.includes(module.name)).sort((a, b) => a.order - b.order);
}
