import { formatAgo, Notice, t, useQuery, useUser } from "kit";
import { NoChannelNotice } from "shared/channels/ChannelOffer";

/** What keeps alerts from arriving. */
export function Banners({ tracksAny }: { tracksAny: boolean }) {
  const status = useQuery("GET /prices/status").data;
  const isAdmin = useUser()?.isAdmin;
  return (
    <>
      {status?.hasStopped && (
        <Notice tone="warn">
          {t("Price checks have stopped.")}{" "}
          {status.lastRunAt && t("Last run: {when}.", { when: formatAgo(status.lastRunAt) })}{" "}
          {isAdmin ? t("See whether the update timer is running.") : t("Tell the administrator.")}
        </Notice>
      )}
      {tracksAny && <NoChannelNotice />}
    </>
  );
}
