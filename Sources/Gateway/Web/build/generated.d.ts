/** Written by `bundle.mjs`: the manifest of each folder under `modules`. */
declare module "all-modules" {
  const modules: import("kit").Module[];
  export default modules;
}
