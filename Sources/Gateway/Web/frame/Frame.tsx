import {
  Icon,
  isReachable,
  type Module,
  refreshQueries,
  ScreenChrome,
  t,
  useAddress,
  useLiveEvent,
  usePolling,
  useQuery,
  useStore,
  useUser,
} from "kit";
import { type ReactNode, useEffect, useRef } from "react";
import { useModules } from "./modules";
import { SectionStrip, Shortcuts, Sidebar, TabBar } from "./Navigation";

export function Frame({ module, children }: { module?: Module; children: ReactNode }) {
  const modules = useModules();
  const { pathname } = useAddress();
  const unread = useQuery("GET /notifications/summary", useUser() ? {} : false).data?.unread ?? 0;
  useLiveEvent("inbox", () => refreshQueries("/notifications"));

  // A new screen takes the focus, as a new page would.
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);
  useEffect(() => {
    if (shownPath.current !== pathname) main.current?.focus({ preventScroll: true });
    shownPath.current = pathname;
  }, [pathname]);

  const chrome = {
    shortcuts: <Shortcuts unread={unread} />,
    sections: module && modules.length > 1 && <SectionStrip module={module} />,
  };
  return (
    <div className="frame">
      <button type="button" className="button primary skip" onClick={() => main.current?.focus()}>
        {t("Skip to content", "Vai al contenuto")}
      </button>
      <Sidebar modules={modules} current={module} unread={unread} />
      <main ref={main} tabIndex={-1}>
        <OfflineBar />
        <ScreenChrome.Provider value={chrome}>{children}</ScreenChrome.Provider>
      </main>
      <TabBar modules={modules} current={module} />
    </div>
  );
}

function OfflineBar() {
  const isOnline = useStore(isReachable);
  usePolling({ reload: refreshQueries }, !isOnline && 10);
  if (isOnline) return null;
  return (
    <p className="offline-bar" role="status">
      <Icon name="wifi-off" /> {t("Offline. This is what you last saw.", "Offline. Questi sono gli ultimi dati visti.")}
    </p>
  );
}
