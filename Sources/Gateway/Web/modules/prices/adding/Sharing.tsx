import { api, Button, Card, CopyField, Notice, Screen, t } from "kit";
import { useState } from "react";
import { bookmarklet, shortcutScript } from "../supplying/bookmarklet";

const addAddress = `${location.origin}/add?url=`;

/** A Shortcut that sends Safari's page, and so works at shops that refuse the server. */
function PageShortcut() {
  const [token, setToken] = useState<string | null>();

  const makeToken = async () => {
    const created = await api("POST /me/tokens", {
      body: { name: t("Shortcut"), scope: "extension" },
    });
    setToken(created.token);
  };

  return (
    <details>
      <summary>{t("Send the page too, for shops that block Magpie")}</summary>
      <ol className="prices-steps">
        <li>
          {t("“Run JavaScript on Web Page”, with this script.")}
          <CopyField label={t("Script")} value={shortcutScript} />
        </li>
        <li>
          {t(
            "“Get Contents of URL”: POST to this address, with the result’s url and html as JSON.",
          )}
          <CopyField label={t("Address for the page")} value={`${location.origin}/api/v1/pages`} />
        </li>
        <li>
          <p>{t("Give it the header Authorization.")}</p>
          {token ? (
            <CopyField label="Authorization" value={`Bearer ${token}`} />
          ) : (
            <Button small onClick={makeToken}>
              {t("Make its value")}
            </Button>
          )}
        </li>
        <li>
          {t("“Open URLs”: this address, followed by the answer’s id.")}
          <CopyField label={t("Address to open")} value={`${location.origin}/add?product=`} />
        </li>
      </ol>
    </details>
  );
}

export default function Sharing() {
  return (
    <Screen title={t("Add from anywhere")} back="/account">
      {!isSecureContext && (
        <Notice tone="warn">
          {t(
            "Installing the app, Android’s share sheet and opening offline need HTTPS. The Shortcut and the bookmarklet work without.",
          )}
        </Notice>
      )}
      <Card>
        <h2>Android</h2>
        <p className="muted">
          {t(
            "Choose “Install app” in Chrome’s menu. Magpie then appears whenever you share a product.",
          )}
        </p>
      </Card>
      <Card>
        <h2>{t("iPhone and iPad")}</h2>
        <p className="muted">
          {t(
            "In Shortcuts, make one that shows in the share sheet, with two actions: “URL Encode” the input, then “Open URLs” with this address followed by the encoded text.",
          )}
        </p>
        <CopyField label={t("Address for the Shortcut")} value={addAddress} />
        <PageShortcut />
      </Card>
      <Card>
        <h2>{t("Any browser")}</h2>
        <p className="muted">
          {t(
            "Drag the button to the bookmarks bar, or save the code as a bookmark. On a product’s page it sends what you see, so it works at shops that block Magpie.",
          )}
        </p>
        {/* React does not render a script's address, so it is set by hand. */}
        <a
          className="button plain"
          href={addAddress}
          ref={(link) => link?.setAttribute("href", bookmarklet)}
          onClick={(event) => event.preventDefault()}
        >
          {t("Track with Magpie")}
        </a>
        <CopyField label="Bookmarklet" value={bookmarklet} />
      </Card>
    </Screen>
  );
}
