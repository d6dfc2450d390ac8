// Bundles the web app into the given folder.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { iconStyles } from "./icons.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const out = resolve(process.argv[2]);
const scratch = mkdtempSync(join(tmpdir(), "magpie-web-"));
const read = (path) => readFileSync(resolve(root, path), "utf8");
const hash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 10);

function filesUnder(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name)))
    .sort();
}

function esbuild(flags, input) {
  const common = ["--minify", "--target=es2022,safari15", "--charset=utf8", "--log-level=warning"];
  const env = { ...process.env, NODE_PATH: `${root}:${scratch}:/usr/share/nodejs` };
  return execFileSync("esbuild", [...common, ...flags], { cwd: root, env, input, encoding: "utf8" });
}

/** Answers the entry's address, followed by those of the chunks that it needs at once. */
function bundleScripts(files) {
  const manifests = files.filter((path) => /^modules\/[^/]+\/module\.ts$/.test(path));
  const imports = manifests.map((path, index) => `import m${index} from ${JSON.stringify(join(root, path))};`);
  writeFileSync(`${scratch}/all-modules.js`, `${imports.join("")}export default [${manifests.map((_, i) => `m${i}`)}]`);
  esbuild([
    "main.tsx",
    "--bundle",
    "--splitting",
    "--format=esm",
    "--jsx=automatic",
    "--tsconfig=build/esbuild.json",
    '--define:process.env.NODE_ENV="production"',
    "--entry-names=[name]-[hash]",
    `--outdir=${out}/assets`,
    `--metafile=${scratch}/meta.json`,
  ]);
  const outputs = Object.entries(JSON.parse(read(`${scratch}/meta.json`)).outputs);
  const [entry, { imports: chunks }] = outputs.find(([, output]) => output.entryPoint === "main.tsx");
  const needed = chunks.filter((chunk) => chunk.kind === "import-statement").map((chunk) => chunk.path);
  return [entry, ...needed].map((path) => `/assets/${basename(path)}`);
}

/** One sheet: the kit's first, so that a screen's own rules win. */
function bundleStyles(files) {
  const sheets = files.filter((path) => path.endsWith(".css"));
  const ordered = new Set([...sheets.filter((path) => path.startsWith("kit/")), ...sheets]);
  const icons = iconStyles(files.filter((path) => /\.tsx?$/.test(path)).map(read));
  const css = esbuild(["--loader=css"], [...ordered].map(read).join("\n")) + icons;
  const address = `/assets/app-${hash(css)}.css`;
  writeFileSync(out + address, css);
  return address;
}

try {
  const files = filesUnder(".");
  rmSync(`${out}/assets`, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  cpSync(join(root, "public"), out, { recursive: true });
  const [entry, ...chunks] = bundleScripts(files);
  const tags = [
    `<link rel="stylesheet" href="${bundleStyles(files)}">`,
    `<script type="module" src="${entry}"></script>`,
    ...chunks.map((chunk) => `<link rel="modulepreload" href="${chunk}">`),
  ];
  const page = read("public/index.html").replace("<!-- assets -->", tags.join("\n"));
  writeFileSync(`${out}/index.html`, page);
  const shell = ["/", "/icon.svg", ...readdirSync(`${out}/assets`).map((name) => `/assets/${name}`)];
  esbuild([
    "worker/worker.ts",
    "--bundle",
    "--tsconfig=build/esbuild.json",
    `--outfile=${out}/worker.js`,
    `--define:SHELL_FILES=${JSON.stringify(shell)}`,
    `--define:SHELL_CACHE="shell-${hash(page + shell)}"`,
  ]);
} finally {
  rmSync(scratch, { recursive: true });
}
