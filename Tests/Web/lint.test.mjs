// The project's own checks must fail on what they are there to find.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root, withScratchFolder } from "../../Sources/Gateway/Web/build/tools.mjs";

/** Runs the command in a new folder that holds these files. */
function runAmong(files, command, ...flags) {
  return withScratchFolder((folder) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return spawnSync(command, flags, { cwd: folder, encoding: "utf8" });
  });
}

function assertFails({ status, stderr }, complaint) {
  assert.equal(status, 1);
  assert.match(stderr, complaint);
}

const template = `msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

#, python-brace-format
msgid "Delete {name}?"
msgstr ""

#, python-brace-format
msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] ""
msgstr[1] ""

#, python-brace-format
msgid "Save"
msgstr ""
`;

const german = `msgid ""
msgstr ""
"Language: de\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

#, python-brace-format
msgid "Delete {name}?"
msgstr "{name} löschen?"

#, python-brace-format
msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] "{count} Tag"
msgstr[1] "{count} Tage"

#, python-brace-format
msgid "Save"
msgstr "Speichern"
`;

function checkTranslations(changes) {
  const files = { "fresh.pot": template, "messages.pot": template, "de.po": german, ...changes };
  return runAmong(files, join(root, "../../../scripts/check-translations"), "fresh.pot", ".");
}

test("a complete catalogue passes", () => assert.equal(checkTranslations({}).status, 0));

test("a text that the template lacks fails", () => {
  const outdated = template.replace('msgid "Save"\nmsgstr ""', "");
  assertFails(checkTranslations({ "messages.pot": outdated }), /out of date/);
});

for (const [fault, text, replacement, complaint] of [
  ["a missing text", /msgid "Save".*/s, "", /missing/],
  ["an untranslated text", "Speichern", "", /untranslated/],
  ["a fuzzy text", 'msgid "Save"', '#, fuzzy, python-brace-format\nmsgid "Save"', /fuzzy/],
  ["an unused text", 'msgid "Save"', 'msgid "Old"\nmsgstr "Alt"\n\nmsgid "Save"', /obsolete/],
  [
    "an obsolete entry",
    'msgid "Save"',
    '#~ msgid "Old"\n#~ msgstr "Alt"\n\nmsgid "Save"',
    /obsolete/,
  ],
  ["a translated placeholder", "{name} löschen", "{Name} löschen", /placeholder/],
  ["a dropped placeholder", "{name} löschen", "Löschen", /placeholder/],
  ["an added placeholder", "{name} löschen", "{name} {shop} löschen", /placeholder/],
  ["a placeholder in a text that has none", "Speichern", "{name} speichern", /placeholder/],
  [
    "a placeholder whose flag is gone",
    /#, python-brace-format\n(.*\n.*)name/,
    "$1Name",
    /placeholder/,
  ],
  ["a wrong placeholder in a plural", "{count} Tage", "{zahl} Tage", /placeholder/],
  ["a missing plural form", 'msgstr[1] "{count} Tage"', "", /plural/],
  ["an empty plural form", "{count} Tage", "", /plural|untranslated/],
]) {
  test(`${fault} fails`, () => {
    assertFails(checkTranslations({ "de.po": german.replace(text, replacement) }), complaint);
  });
}

function checkLayers(changes) {
  const files = {
    "kit/index.ts": "export {};",
    "account/Inbox.tsx": 'import "kit";',
    "frame/App.tsx": 'import "../account/Inbox";',
    "modules/pantry/Stock.tsx": 'import "kit";',
    ...changes,
  };
  return runAmong(files, "node", join(root, "build/layers.mjs"), ".");
}

test("imports from below pass", () => assert.equal(checkLayers({}).status, 0));

for (const [path, text] of [
  ["kit/up.ts", 'import type { A } from "../account/Inbox";'],
  ["modules/prices/module.ts", 'const load = () => import("account/Inbox");'],
  ["modules/prices/Home.tsx", 'import "../../frame/App";'],
  ["modules/prices/parts.ts", 'export * from "../pantry/Stock";'],
]) {
  test(`${path} fails with ${text}`, () =>
    assertFails(checkLayers({ [path]: text }), /may not import/));
}

test("a cycle fails", () => {
  const cycle = { "kit/a.ts": 'import "./b";', "kit/b.ts": 'import "./a";' };
  assertFails(checkLayers(cycle), /kit\/a.ts → kit\/b.ts → kit\/a.ts/);
});
