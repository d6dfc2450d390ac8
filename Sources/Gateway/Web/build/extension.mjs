// Builds the extension for each browser beside the web app's folder, and packs it into that folder
// for download.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { languages, translator, writeCatalogues } from "./catalogues.mjs";
import {
  esbuild,
  filesUnder,
  read,
  root,
  scriptFlags,
  styleSheet,
  withScratchFolder,
} from "./tools.mjs";

const web = resolve(process.argv[2]);
const out = resolve(web, "../extension");
const version = /version = "([\d.]+)/.exec(read("../../Shared/Runtime/Release.swift"))[1];
const chartFrame = { resources: ["chart.html"], matches: ["*://*/*"] };

const common = {
  manifest_version: 3,
  name: "Magpie",
  version,
  description: "__MSG_description__",
  default_locale: "en",
  icons: { 192: "icon.png" },
  action: { default_popup: "panel.html", default_title: "Magpie" },
  options_ui: { page: "settings.html" },
  permissions: ["activeTab", "alarms", "notifications", "scripting", "storage"],
  optional_host_permissions: ["*://*/*"],
  // Firefox's default would turn the address of a Magpie on plain HTTP into HTTPS.
  content_security_policy: {
    extension_pages: "default-src 'self'; connect-src http: https:; img-src 'self' data:",
  },
};

const manifests = {
  chromium: {
    minimum_chrome_version: "130",
    background: { service_worker: "background.js" },
    // An address that changes, so that no site can look for the extension.
    web_accessible_resources: [{ ...chartFrame, use_dynamic_url: true }],
  },
  firefox: {
    background: { scripts: ["background.js"] },
    web_accessible_resources: [chartFrame],
    browser_specific_settings: {
      gecko: {
        id: "{6f0b5c1e-7a52-4d1b-9c43-2e8d1a7b5f90}",
        strict_min_version: "140.0",
        data_collection_permissions: { required: ["websiteContent", "browsingActivity"] },
      },
    },
  },
};

const scripts = {
  background: "background/main.ts",

  bridge: "content/bridge.ts",
  chart: "content/chart.ts",
  picker: "content/picker.ts",
  visit: "content/visit.ts",
};

const page = (view) => `<!doctype html>
<html lang="en" data-view="${view}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Magpie</title>
<link rel="stylesheet" href="/pages.css">
<main id="app"></main>
<script type="module" src="/pages.js"></script>
</html>
`;

function bundleScripts(folder, generated) {
  writeCatalogues(generated);
  const flags = [...scriptFlags, `--outdir=${folder}`];
  const entries = Object.entries(scripts).map(([name, path]) => `${name}=extension/${path}`);
  esbuild([...entries, ...flags], { generated });
  esbuild(["pages=extension/pages/main.ts", "--splitting", "--format=esm", ...flags], {
    generated,
  });
}

/** The browser shows the manifest's texts, in its own language. */
function writeManifestTexts(folder) {
  for (const language of languages) {
    const t = translator(language);
    const description = {
      message: t("Price history and alerts from your own Magpie, on any shop’s page."),
    };
    mkdirSync(`${folder}/_locales/${language}`, { recursive: true });
    writeFileSync(`${folder}/_locales/${language}/messages.json`, JSON.stringify({ description }));
  }
}

function buildFiles(folder) {
  withScratchFolder((generated) => bundleScripts(folder, generated));
  writeManifestTexts(folder);
  writeFileSync(
    `${folder}/pages.css`,
    styleSheet(["kit", "modules/prices", "extension"].flatMap(filesUnder)),
  );
  for (const view of ["panel", "settings", "chart"]) {
    writeFileSync(`${folder}/${view}.html`, page(view));
  }
  cpSync(join(root, "public/icon-192.png"), `${folder}/icon.png`);
}

for (const folder of [out, `${web}/downloads`]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}
buildFiles(`${out}/chromium`);
cpSync(`${out}/chromium`, `${out}/firefox`, { recursive: true });
for (const [browser, own] of Object.entries(manifests)) {
  const folder = `${out}/${browser}`;
  writeFileSync(`${folder}/manifest.json`, JSON.stringify({ ...common, ...own }, null, 2));
  execFileSync(
    "zip",
    ["--quiet", "--recurse-paths", "-X", `${web}/downloads/magpie-${browser}.zip`, "."],
    {
      cwd: folder,
    },
  );
}
