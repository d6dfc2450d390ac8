// Prints a gettext template of the texts in the web app and the extension.
import { debianPackage, filesUnder, read } from "./tools.mjs";

const { po } = debianPackage("gettext-parser");
const ts = debianPackage("typescript");

/** Which argument of each function is which part of an entry. */
const signatures = new Map([
  ["t", { msgid: 0 }],
  ["tAs", { msgctxt: 0, msgid: 1 }],
  ["plural", { msgid: 1, msgid_plural: 2 }],
]);

function entryOf(call, signature, path) {
  const parts = Object.entries(signature).map(([part, position]) => {
    const argument = call.arguments[position];
    if (argument && ts.isStringLiteralLike(argument)) return [part, argument.text];
    throw new Error(`${path}: a text must be a string literal, in ${call.getText()}`);
  });
  return Object.fromEntries(parts);
}

function entriesIn(path) {
  const entries = [];
  const visit = (node) => {
    const signature = ts.isCallExpression(node) && signatures.get(node.expression.getText());
    if (signature) entries.push(entryOf(node, signature, path));
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest, true));
  return entries;
}

const isSource = (path) => /\.(tsx?|mjs)$/.test(path) && !path.includes(".test.");
const translations = {};

for (const path of filesUnder(".").filter(isSource)) {
  for (const entry of entriesIn(path)) {
    const context = entry.msgctxt ?? "";
    translations[context] ??= {};
    const known = translations[context][entry.msgid];
    if (known && known.msgid_plural !== entry.msgid_plural) {
      throw new Error(`${path}: "${entry.msgid}" has another plural elsewhere.`);
    }

    // msgcat drops the references that repeat.
    const references = [known?.comments.reference, `Sources/Gateway/Web/${path}`];
    translations[context][entry.msgid] = {
      ...entry,
      msgstr: entry.msgid_plural ? ["", ""] : [""],
      comments: {
        reference: references.filter(Boolean).join("\n"),
        // On every text, so that msgfmt also finds a placeholder that only the translation has.
        flag: "python-brace-format",
      },
    };
  }
}

const headers = { "Content-Type": "text/plain; charset=UTF-8" };
process.stdout.write(`${po.compile({ charset: "utf-8", headers, translations })}\n`);
