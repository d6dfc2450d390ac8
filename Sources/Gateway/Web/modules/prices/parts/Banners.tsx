import { NoChannelNotice } from "account/channels/ChannelOffer";
import { formatAgo, Notice, t, useQuery, useUser } from "kit";

/** What keeps alerts from arriving. */
export function Banners({ tracksAny }: { tracksAny: boolean }) {
  const status = useQuery("GET /prices/status").data;
  const isAdmin = useUser()?.isAdmin;
  return (
    <>
      {status?.hasStopped && (
        <Notice tone="warn">
          {t("Price checks have stopped.", "I controlli dei prezzi si sono fermati.")}{" "}
          {status.lastRunAt && `${t("Last run", "Ultimo controllo")}: ${formatAgo(status.lastRunAt)}. `}
          {isAdmin
            ? t("See whether the update timer is running.", "Verifica che il timer degli aggiornamenti sia attivo.")
            : t("Tell the administrator.", "Avvisa l’amministratore.")}
        </Notice>
      )}
      {tracksAny && <NoChannelNotice />}
    </>
  );
}
