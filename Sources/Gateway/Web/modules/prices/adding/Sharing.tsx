import { Card, CopyField, Notice, Screen, t } from "kit";

const addAddress = `${location.origin}/add?url=`;
const bookmarklet = `javascript:void(open('${addAddress}'+encodeURIComponent(location.href)))`;

export default function Sharing() {
  return (
    <Screen title={t("Add from anywhere", "Aggiungi da ovunque")} back="/account">
      {!isSecureContext && (
        <Notice tone="warn">
          {t(
            "Installing the app, Android’s share sheet and opening offline need HTTPS. The Shortcut and the bookmarklet work without.",
            "Installare l’app, condividere da Android e aprirla offline richiedono HTTPS. Il comando rapido e il bookmarklet funzionano anche senza.",
          )}
        </Notice>
      )}
      <Card>
        <h2>Android</h2>
        <p className="muted">
          {t(
            "Choose “Install app” in Chrome’s menu. Magpie then appears whenever you share a product.",
            "Scegli “Installa app” nel menu di Chrome. Magpie comparirà ogni volta che condividi un prodotto.",
          )}
        </p>
      </Card>
      <Card>
        <h2>{t("iPhone and iPad", "iPhone e iPad")}</h2>
        <p className="muted">
          {t(
            "In Shortcuts, make one that shows in the share sheet, with two actions: “URL Encode” the input, then “Open URLs” with this address followed by the encoded text.",
            "In Comandi Rapidi creane uno visibile nel foglio di condivisione, con due azioni: “Codifica URL” sull’input, poi “Apri URL” con questo indirizzo seguito dal testo codificato.",
          )}
        </p>
        <CopyField label={t("Address for the Shortcut", "Indirizzo per il comando rapido")} value={addAddress} />
      </Card>
      <Card>
        <h2>{t("Any browser", "Qualsiasi browser")}</h2>
        <p className="muted">
          {t(
            "Drag the button to the bookmarks bar, or save the code as a bookmark. Use it on a product’s page.",
            "Trascina il pulsante nella barra dei preferiti, o salva il codice come preferito. Usalo sulla pagina di un prodotto.",
          )}
        </p>
        {/* React does not render a script's address, so it is set by hand. */}
        <a
          className="button plain"
          href={addAddress}
          ref={(link) => link?.setAttribute("href", bookmarklet)}
          onClick={(event) => event.preventDefault()}
        >
          {t("Track with Magpie", "Segui con Magpie")}
        </a>
        <CopyField label="Bookmarklet" value={bookmarklet} />
      </Card>
    </Screen>
  );
}
