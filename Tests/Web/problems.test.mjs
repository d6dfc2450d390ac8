import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle, openPage } from "./page.mjs";

const script = bundle(`
  export { ApiError } from "kit/api/problem";
  export { adoptCatalogue } from "kit/core/translate";
`);
const catalogue = { texts: {}, problems: { "too-many": "Höchstens {limit} in {name}." } };

for (const [what, status, problem, message] of [
  [
    "a known reason",
    409,
    { reason: "too-many", parameters: { limit: "5", name: "Bad" }, detail: "No." },
    "Höchstens 5 in Bad.",
  ],
  [
    "braces in a parameter",
    409,
    { reason: "too-many", parameters: { limit: "{name}", name: "$&" } },
    "Höchstens {name} in $&.",
  ],
  ["an unknown reason", 409, { reason: "newer", detail: "Not now." }, "Not now."],
  [
    "a field's path",
    422,
    { field: "cost.amount", detail: "cost.amount is odd." },
    "Check what you entered.",
  ],
  ["a proxy's error page", 502, {}, "Magpie is restarting. Try again in a moment."],
]) {
  test(`the message for ${what}`, (t) => {
    const { app } = openPage(t, script);
    app.adoptCatalogue(catalogue);
    assert.equal(new app.ApiError(status, problem).message, message);
  });
}
