import {
  api,
  Button,
  Card,
  currentUser,
  deviceName,
  formatAgo,
  List,
  language,
  Notice,
  Row,
  Screen,
  Section,
  saveFile,
  t,
  usePaged,
} from "kit";
import { useEffect, useState } from "react";
import { listen, tell } from "./pairing";

const browsers = [
  {
    id: "chromium",
    name: "Chrome, Edge, Brave",
    steps: [
      t("Download the file, and unpack it into a folder that stays."),
      t("Open chrome://extensions, and switch on “Developer mode”."),
      t("Choose “Load unpacked”, and that folder."),
    ],
  },
  {
    id: "firefox",
    name: "Firefox",
    steps: [
      t("Download the file."),
      t(
        "In Firefox ESR or Developer Edition, set xpinstall.signatures.required to false in about:config. Then choose “Install Add-on From File” in about:addons.",
      ),
      t(
        "Any other Firefox keeps an unsigned add-on until it quits: load it in about:debugging, under “This Firefox”.",
      ),
    ],
  },
];

async function download(browser: string) {
  const name = `magpie-${browser}.zip`;
  const reply = await fetch(`/downloads/${name}`);
  if (!reply.ok) throw new Error(t("This Magpie has no such file."));
  saveFile(await reply.blob(), name);
}

async function pair() {
  const { token } = await api("POST /me/tokens", {
    body: { name: deviceName(), scope: "extension" },
  });
  if (token) tell({ magpie: "pair", token, language, region: currentUser.get()?.region });
}

function Pairing() {
  // Undefined until an extension answers.
  const [isPaired, setPaired] = useState<boolean>();

  useEffect(() => {
    const stop = listen((message) => message.magpie === "extension" && setPaired(message.isPaired));
    tell({ magpie: "who-is-there" });
    return stop;
  }, []);

  if (isPaired) {
    return (
      <Notice tone="good" icon="check-circle">
        {t("This browser is paired. Click Magpie’s icon on any product’s page.")}
      </Notice>
    );
  }

  if (isPaired === undefined) {
    return (
      <Notice icon="puzzle">
        {t("Once it is installed, click Magpie’s icon in the toolbar while you are on this page.")}
      </Notice>
    );
  }

  return (
    <Button kind="primary" icon="link-45deg" onClick={pair}>
      {t("Pair this browser")}
    </Button>
  );
}

function PairedBrowsers() {
  const tokens = usePaged("GET /me/tokens").data?.items.filter(
    ({ scope }) => scope === "extension",
  );
  if (!tokens?.length) return null;

  const revoke = async (id: string) => {
    await api("DELETE /me/tokens/{id}", { id });
    tell({ magpie: "who-is-there" });
  };

  return (
    <Section title={t("Paired")}>
      <List>
        {tokens.map(({ id, name, lastUsedAt, createdAt }) => (
          <Row
            key={id}
            icon="puzzle"
            title={name}
            detail={t("Used {when}", { when: formatAgo(lastUsedAt ?? createdAt) })}
            actions={
              <Button small onClick={() => revoke(id)}>
                {t("Revoke")}
              </Button>
            }
          />
        ))}
      </List>
    </Section>
  );
}

function OwnShopSelectors() {
  const shops = usePaged("GET /prices/shop-selectors").data?.items;
  if (!shops?.length) return null;
  return (
    <Section title={t("Shops where you chose the price")}>
      <List>
        {shops.map(({ shop }) => (
          <Row
            key={shop}
            icon="shop"
            title={shop}
            actions={
              <Button small onClick={() => api("DELETE /prices/shop-selectors/{shop}", { shop })}>
                {t("Forget")}
              </Button>
            }
          />
        ))}
      </List>
    </Section>
  );
}

export default function Extension() {
  return (
    <Screen title={t("Browser extension")} back="/account">
      <p className="muted">
        {t(
          "It shows the price history on the shop’s own page, and reads shops that refuse Magpie’s server. It can see only the shops that you allow.",
        )}
      </p>
      <Pairing />
      <PairedBrowsers />
      <OwnShopSelectors />
      {browsers.map(({ id, name, steps }) => (
        <Card key={id}>
          <h2>{name}</h2>
          <ol className="prices-steps muted">
            {steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <Button icon="download" onClick={() => download(id)}>
            {t("Download for {browser}", { browser: name })}
          </Button>
        </Card>
      ))}
    </Screen>
  );
}
