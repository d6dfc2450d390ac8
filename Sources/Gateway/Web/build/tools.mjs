import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { iconStyles } from "./icons.mjs";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const read = (path) => readFileSync(resolve(root, path), "utf8");

/** `import` does not look in NODE_PATH, where the Makefile names Debian's packages. */
export const debianPackage = createRequire(import.meta.url);

/** `make dev` sets this, for readable code with source maps and React's warnings. */
const isDevelopment = process.env.WEB_MODE === "development";

export const scriptFlags = [
  "--bundle",
  "--jsx=automatic",
  "--tsconfig=build/esbuild.json",
  `--define:process.env.NODE_ENV="${isDevelopment ? "development" : "production"}"`,
  // The gateway serves no `.map` files.
  ...(isDevelopment ? ["--sourcemap=inline"] : []),
];

export function filesUnder(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name),
    )
    .sort();
}

export function withScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "magpie-web-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** `generated` is a further folder to find imports in. */
export function esbuild(flags, { input, generated = root } = {}) {
  const common = ["--target=es2022,safari15", "--charset=utf8", "--log-level=warning"];
  if (!isDevelopment) common.push("--minify");
  const env = { ...process.env, NODE_PATH: `${root}:${generated}:${process.env.NODE_PATH}` };
  return execFileSync("esbuild", [...common, ...flags], {
    cwd: root,
    env,
    input,
    encoding: "utf8",
  });
}

/** One sheet: the kit's first, so that a screen's own rules win. */
export function styleSheet(files) {
  const sheets = files.filter((path) => path.endsWith(".css"));
  const ordered = new Set([...sheets.filter((path) => path.startsWith("kit/")), ...sheets]);
  const icons = iconStyles(files.filter((path) => /\.tsx?$/.test(path)).map(read));
  return esbuild(["--loader=css"], { input: [...ordered].map(read).join("\n") }) + icons;
}
