import { api, Button, CopyField, Loaded, Sheet, t, useQuery } from "kit";

export function CalendarFeed({ onClose }: { onClose(): void }) {
  const feed = useQuery("GET /agenda/feed");
  const renew = () => api("POST /agenda/feed");
  return (
    <Sheet title={t("Calendar feed", "Calendario in abbonamento")} onClose={onClose}>
      <p className="muted">
        {t(
          "Subscribe to this address in your calendar app. Anyone who has it can read your agenda.",
          "Iscriviti a questo indirizzo dalla tua app di calendario. Chiunque lo conosca può leggere la tua agenda.",
        )}
      </p>
      <Loaded query={feed}>
        {({ url }) =>
          url ? (
            <>
              <CopyField label={t("Address", "Indirizzo")} value={url} />
              <div className="pair">
                <Button onClick={renew}>{t("New address", "Nuovo indirizzo")}</Button>
                <Button kind="danger" onClick={() => api("DELETE /agenda/feed")}>
                  {t("Switch off", "Disattiva")}
                </Button>
              </div>
            </>
          ) : (
            <Button kind="primary" onClick={renew}>
              {t("Create an address", "Crea un indirizzo")}
            </Button>
          )
        }
      </Loaded>
    </Sheet>
  );
}
