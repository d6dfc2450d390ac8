// Runs parts of the app in a simulated page, whose server the test plays.
import { writeCatalogues } from "../../Sources/Gateway/Web/build/catalogues.mjs";
import {
  debianPackage,
  esbuild,
  scriptFlags,
  withScratchFolder,
} from "../../Sources/Gateway/Web/build/tools.mjs";

const { JSDOM } = debianPackage("jsdom");

/** `source` is a module that exports what the test needs from the app. */
export function bundle(source) {
  return withScratchFolder((generated) => {
    writeCatalogues(generated);
    return esbuild([...scriptFlags, "--global-name=app"], { input: source, generated });
  });
}

/** A fresh page for one test. `saved` is what its storage holds at the start. */
export function openPage(test, script, { saved = {}, languages = ["en-US"], fetch } = {}) {
  const html = '<script type="module" src="/assets/main-RELEASE.js"></script><main></main>';
  const { window } = new JSDOM(html, { url: "http://magpie.test/", runScripts: "outside-only" });
  test.after(() => window.close());
  Object.defineProperty(window.navigator, "languages", { value: languages });
  const matchMedia = () => Object.assign(new window.EventTarget(), { matches: false });
  Object.assign(window, { fetch, Headers, matchMedia });
  Object.assign(window.localStorage, saved);
  return { window, app: window.eval(`${script}; app`) };
}

/**
 * The page has its own `Object` and `Array`, which a strict comparison would tell from the test's.
 */
export const plain = (value) => JSON.parse(JSON.stringify(value));

/** Resolves once the store holds a value that passes the check. */
export function until(store, check) {
  return new Promise((resolve) => {
    const look = () => check(store.get()) && resolve();
    store.subscribe(look);
    look();
  });
}
