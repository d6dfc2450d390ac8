import {
  endSession,
  httpStatus,
  setTransport,
  switchLanguage,
  switchRegion,
  Toasts,
  useStore,
} from "kit";
import { createRoot } from "react-dom/client";
import { ask } from "../messages";
import { ChartInPage } from "./ChartInPage";
import { Panel } from "./Panel";
import { Settings } from "./Settings";
import { refreshStatus, status } from "./status";

setTransport(async (path, { method = "GET", body }) => {
  const reply = await ask("call", {
    method,
    path,
    body: typeof body === "string" ? body : undefined,
  });
  if (reply.status === httpStatus.unauthorized) await refreshStatus();
  return new Response(reply.body || null, { status: reply.status });
});

status.subscribe(() => {
  const known = status.get();
  // The kit keeps the last replies, which are not for whoever pairs next.
  if (!known?.isPaired) endSession();
  if (known?.language) switchLanguage(known.language);
  if (known) switchRegion(known.region ?? undefined);
});

const views = { panel: Panel, settings: Settings, chart: ChartInPage };
const View = views[document.documentElement.dataset.view as keyof typeof views];

function App() {
  const known = useStore(status);
  return (
    <>
      {known && <View status={known} />}
      <Toasts />
    </>
  );
}

const container = document.getElementById("app");
if (container) createRoot(container).render(<App />);
void refreshStatus();
