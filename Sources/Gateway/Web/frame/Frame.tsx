import {
  HeaderExtras,
  Icon,
  isReachable,
  type Module,
  refreshQueries,
  t,
  useAddress,
  useLiveEvent,
  usePolling,
  useQuery,
  useStore,
  useUser,
} from "kit";
import { type ReactNode, useEffect, useRef } from "react";
import { useModules } from "shared/modules";
import { SectionStrip, Shortcuts, Sidebar, TabBar } from "./Navigation";

export function Frame({ module, children }: { module?: Module; children: ReactNode }) {
  const modules = useModules();
  const { pathname } = useAddress();
  const user = useUser();
  const summary = useQuery("GET /notifications/summary", user ? {} : false);
  const unread = summary.data?.unread ?? 0;
  useLiveEvent("inbox", () => refreshQueries("/notifications"));

  // A new screen takes the focus, as a new page would.
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);

  useEffect(() => {
    if (shownPath.current !== pathname) main.current?.focus({ preventScroll: true });
    shownPath.current = pathname;
  }, [pathname]);

  const headerExtras = {
    shortcuts: <Shortcuts unread={unread} />,
    sections: module && modules.length > 1 && <SectionStrip module={module} />,
  };

  return (
    <div className="frame">
      <button type="button" className="button primary skip" onClick={() => main.current?.focus()}>
        {t("Skip to content")}
      </button>
      <Sidebar modules={modules} current={module} unread={unread} />
      <main ref={main} tabIndex={-1}>
        <OfflineBar />
        <HeaderExtras.Provider value={headerExtras}>{children}</HeaderExtras.Provider>
      </main>
      <TabBar modules={modules} current={module} />
    </div>
  );
}

function OfflineBar() {
  const isOnline = useStore(isReachable);
  usePolling({ reload: refreshQueries }, { everySeconds: 10, isActive: !isOnline });
  if (isOnline) return null;
  return (
    <p className="offline-bar" role="status">
      <Icon name="wifi-off" /> {t("Offline. This is what you last saw.")}
    </p>
  );
}
