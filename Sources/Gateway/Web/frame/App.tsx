import { hasSeenIntroduction } from "account/auth/introduction";
import {
  Confirmation,
  Empty,
  Failure,
  type Module,
  matchPath,
  PathParameters,
  Redirect,
  Screen,
  type ScreenRoute,
  signInPath,
  switchLanguage,
  switchRegion,
  Toasts,
  t,
  useAddress,
  useQuery,
  useUser,
} from "kit";
import { useEffect } from "react";
import { usePushRegistration } from "shared/channels/push";
import { Deferred } from "shared/Deferred";
import { useInstalledModules, useStartPath } from "shared/modules";
import { accountScreens } from "../account/screens";
import { Frame } from "./Frame";

export function App() {
  const status = useQuery("GET /status");
  const capabilities = useQuery("GET /capabilities");
  const user = useUser();
  usePushRegistration();

  useEffect(() => {
    if (!user) return;
    switchLanguage(user.language);
    switchRegion(user.region ?? undefined);
  }, [user]);

  const failed = [status, capabilities].find((query) => !query.data && query.error);
  const error = failed?.error;
  if (error) {
    return (
      <main className="bare">
        <Failure error={error} retry={() => location.reload()} />
      </main>
    );
  }

  if (!status.data || !capabilities.data) return null;

  return (
    <>
      <CurrentScreen admitsVisitors={capabilities.data.visitors !== "off"} />
      <Confirmation />
      <Toasts />
    </>
  );
}

function findScreen(modules: Module[], path: string) {
  for (const module of [undefined, ...modules]) {
    for (const route of module?.screens ?? accountScreens) {
      const parameters = matchPath(route.path, path);
      if (parameters) return { module, route, parameters };
    }
  }
  return undefined;
}

/** An address without a screen says so to anyone. */
function accessOf(route?: ScreenRoute) {
  if (!route) return "anyone";
  return route.access ?? "user";
}

function CurrentScreen({ admitsVisitors }: { admitsVisitors: boolean }) {
  const { pathname } = useAddress();
  const modules = useInstalledModules();
  const startPath = useStartPath();
  const user = useUser();
  const found = findScreen(modules, pathname);
  if (pathname === "/") {
    const isFirstVisit = !user && !hasSeenIntroduction.get();
    return <Redirect to={isFirstVisit ? "/welcome" : startPath} />;
  }

  const access = accessOf(found?.route);
  const isOpenToAll = access === "anyone" || (access === "visitor" && admitsVisitors);
  if (!user && !isOpenToAll) return <Redirect to={signInPath()} />;
  const isForbidden = access === "admin" && !user?.isAdmin;
  if (!found || isForbidden) {
    return (
      <Frame>
        <NotFound />
      </Frame>
    );
  }

  // A screen starts anew for another user, unless it is the one on which they sign in.
  const screenKey = access === "anyone" ? pathname : `${pathname} ${user?.id}`;
  const screen = (
    <PathParameters.Provider value={found.parameters}>
      <Deferred key={screenKey} load={found.route.load} texts={found.module?.name ?? "account"} />
    </PathParameters.Provider>
  );
  if (found.route.bare) return <main className="bare">{screen}</main>;
  return <Frame module={found.module}>{screen}</Frame>;
}

function NotFound() {
  return (
    <Screen title={t("Not found")}>
      <Empty icon="signpost-split" title={t("There is nothing at this address")} />
    </Screen>
  );
}
