/** Written by `bundle.mjs`: the manifest of each folder under `modules`. */
declare module "all-modules" {
  const modules: import("kit").Module[];
  export default modules;
}

/** Written by `catalogues.mjs`: for each language, what fetches its catalogue. */
declare module "all-catalogues" {
  const catalogues: Record<
    string,
    () => Promise<{ default: import("kit/core/translate").Catalogue }>
  >;
  export default catalogues;
}

/** The few texts of the extension's background script, which cannot import on demand. */
declare module "background-catalogues" {
  const catalogues: Record<string, import("kit/core/translate").Catalogue>;
  export default catalogues;
}
