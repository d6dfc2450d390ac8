// Checks that each folder imports only from the layers below it, and that no imports form a cycle.
import { join, relative, resolve } from "node:path";
import { root as appRoot, debianPackage } from "./tools.mjs";

const ts = debianPackage("typescript");
const root = resolve(process.argv[2] ?? appRoot);

/** What each layer may import besides itself. Each folder under `modules` is a layer of its own. */
const allowed = {
  kit: [],
  shared: ["kit"],
  account: ["kit", "shared"],
  modules: ["kit", "shared"],
  frame: ["kit", "shared", "account"],
  "main.ts": ["kit", "frame"],
  extension: ["kit", "modules/prices"],
  worker: [],
  build: ["kit"],
};

function layerOf(path) {
  const [top, module] = path.split("/");
  return top === "modules" ? `modules/${module}` : top;
}

function fileNamed(name, importer) {
  const options = { baseUrl: root, moduleResolution: ts.ModuleResolutionKind.NodeJs };
  const found = ts.resolveModuleName(name, join(root, importer), options, ts.sys).resolvedModule;
  if (!found || found.isExternalLibraryImport) return undefined;
  return relative(root, found.resolvedFileName);
}

/**
 * The app's own files that a file imports.
 * One that `runsFirst` is neither types alone nor on demand.
 */
function importsOf(path) {
  const text = ts.sys.readFile(join(root, path));
  const { statements } = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  const namesRunFirst = statements
    .filter((statement) => statement.moduleSpecifier)
    .filter((statement) => !statement.isTypeOnly && !statement.importClause?.isTypeOnly)
    .map((statement) => statement.moduleSpecifier.text);
  return ts
    .preProcessFile(text)
    .importedFiles.map(({ fileName }) => ({
      file: fileNamed(fileName, path),
      runsFirst: namesRunFirst.includes(fileName),
    }))
    .filter(({ file }) => file);
}

function layerComplaints(path, imports) {
  const layer = layerOf(path);
  const below = allowed[path.split("/")[0]];
  if (!below) return [`${path} is in no layer`];
  return imports
    .filter(({ file }) => ![layer, ...below].includes(layerOf(file)))
    .map(({ file }) => `${path}: ${layer} may not import ${file}`);
}

function cycleComplaints(graph) {
  const complaints = [];
  const finished = new Set();
  const visit = (path, trail) => {
    if (finished.has(path)) return;
    if (trail.includes(path)) {
      const cycle = [...trail.slice(trail.indexOf(path)), path];
      complaints.push(`These import each other: ${cycle.join(" → ")}`);
      return;
    }
    const imports = graph.get(path)?.filter(({ runsFirst }) => runsFirst) ?? [];
    for (const { file } of imports) visit(file, [...trail, path]);
    finished.add(path);
  };
  for (const path of graph.keys()) visit(path, []);
  return complaints;
}

const files = ts.sys.readDirectory(root, [".ts", ".tsx"]).map((file) => relative(root, file));
const graph = new Map(files.map((path) => [path, importsOf(path)]));
const complaints = [
  ...files.flatMap((path) => layerComplaints(path, graph.get(path))),
  ...cycleComplaints(graph),
];
for (const complaint of complaints) console.error(complaint);
process.exitCode = complaints.length > 0 ? 1 : 0;
