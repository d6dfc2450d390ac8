// Bundles the web app into the given folder.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { catalogueName, languages, translator, writeCatalogues } from "./catalogues.mjs";
import {
  esbuild,
  filesUnder,
  read,
  root,
  scriptFlags,
  styleSheet,
  withScratchFolder,
} from "./tools.mjs";

const out = resolve(process.argv[2]);
const hash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 10);
const addressOf = (path) => `/assets/${basename(path)}`;
const escapeHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function writeModuleList(files, folder) {
  const manifests = files.filter((path) => /^modules\/[^/]+\/module\.ts$/.test(path));
  const names = manifests.map((_, index) => `module${index}`);
  const imports = manifests.map(
    (path, index) => `import ${names[index]} from ${JSON.stringify(join(root, path))};`,
  );
  writeFileSync(`${folder}/all-modules.js`, `${imports.join("")}export default [${names}]`);
}

/** Answers the addresses of the entry, and of the chunks that every screen needs. */
function bundleScripts(files, generated) {
  writeModuleList(files, generated);
  writeCatalogues(generated);
  const flags = [
    "--splitting",
    "--format=esm",
    "--entry-names=[name]-[hash]",
    `--outdir=${out}/assets`,
    `--metafile=${generated}/meta.json`,
  ];
  esbuild(["main.ts", ...scriptFlags, ...flags], { generated });
  const outputs = Object.entries(JSON.parse(read(`${generated}/meta.json`)).outputs);

  /** The file that a source became, followed by those that it imports at once. */
  const addressesOf = (source) => {
    const [path, { imports }] = outputs.find(([, output]) =>
      `/${output.entryPoint}`.endsWith(`/${source}`),
    );
    const chunks = imports.filter((chunk) => chunk.kind === "import-statement");
    return [path, ...chunks.map((chunk) => chunk.path)].map(addressOf);
  };

  const [entry, ...entryChunks] = addressesOf("main.ts");
  return {
    entry,
    chunks: [...new Set([...entryChunks, ...addressesOf("frame/start.tsx")])],
  };
}

function bundleStyles(files) {
  const css = styleSheet(files);
  const address = `/assets/app-${hash(css)}.css`;
  writeFileSync(out + address, css);
  return address;
}

/** Without JavaScript no language can be chosen, so this says it in all. */
function noScriptNotice() {
  const sentences = languages.map((language) => {
    const t = translator(language);
    return `<p lang="${language.replace("_", "-")}">${escapeHtml(t("Magpie needs JavaScript."))}</p>`;
  });
  return sentences.join("");
}

function writePage({ entry, chunks }, styles) {
  const tags = [
    `<link rel="stylesheet" href="${styles}">`,
    `<script type="module" src="${entry}"></script>`,
    ...chunks.map((chunk) => `<link rel="modulepreload" href="${chunk}">`),
  ];
  const page = read("public/index.html")
    .replace("<!-- assets -->", tags.join("\n"))
    .replace("<!-- no script -->", noScriptNotice);
  writeFileSync(`${out}/index.html`, page);
  return page;
}

function bundleWorker(page) {
  const assets = readdirSync(`${out}/assets`).map(addressOf);
  const catalogueOf = (language) =>
    assets.filter((address) => address.startsWith(`/assets/${catalogueName(language)}-`));
  const catalogues = Object.fromEntries(
    languages.map((language) => [language, catalogueOf(language)]),
  );
  const isCatalogue = (address) => Object.values(catalogues).flat().includes(address);
  const shell = ["/", "/icon.svg", ...assets.filter((address) => !isCatalogue(address))];
  esbuild([
    "worker/worker.ts",
    ...scriptFlags,
    `--outfile=${out}/worker.js`,
    `--define:SHELL_FILES=${JSON.stringify(shell)}`,
    `--define:SHELL_CACHE="shell-${hash(page + assets)}"`,
    `--define:CATALOGUES=${JSON.stringify(catalogues)}`,
  ]);
}

const files = filesUnder(".").filter((path) => !path.startsWith("extension/"));
rmSync(`${out}/assets`, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
cpSync(join(root, "public"), out, { recursive: true });
const scripts = withScratchFolder((generated) => bundleScripts(files, generated));
const page = writePage(scripts, bundleStyles(files));
bundleWorker(page);
