import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle, openPage } from "./page.mjs";

const script = bundle(`
  export { AmountField } from "kit/components/AmountField";
  export { createElement } from "react";
  export { flushSync } from "react-dom";
  export { createRoot } from "react-dom/client";
`);

function openField(t, { defaultValue, ...options } = {}) {
  const { app, window } = openPage(t, script, options);
  const main = window.document.querySelector("main");
  const field = app.createElement(app.AmountField, { name: "cost", label: "Cost", defaultValue });
  app.flushSync(() => app.createRoot(main).render(field));
  const [input, exact] = main.querySelectorAll("input");
  const buttons = () => [...main.querySelectorAll("button")];
  // React overlooks a change that goes through the element's own `value`.
  const setValue = Object.getOwnPropertyDescriptor(window.HTMLInputElement.prototype, "value").set;
  return {
    input,
    exact,
    choices: () => buttons().map((button) => button.textContent),
    choose: (position) => app.flushSync(() => buttons()[position].click()),
    type(text) {
      setValue.call(input, text);
      app.flushSync(() => input.dispatchEvent(new window.Event("input", { bubbles: true })));
    },
  };
}

// An empty reading is a question, or a refusal.
const anywhere = {
  "1,234.56": "1234.56",
  "1.234,56": "1234.56",
  "1 234,5": "1234.5",
  "1'299.00": "1299.00",
  "1,29,900": "129900",
  "1.000.000": "1000000",
  "€ 12,99": "12.99",
  "80,-": "80",
  ",5": "0.5",
  "0,250": "0.250",
  1234.567: "1234.567",
  "１２": "12",
  "1,2,3": "",
  "12 34": "",
  "1.2k": "",
  "-5": "",
};
const withPoint = { "1,200": "1200", "1.200": "" };
const withComma = { "1,200": "", "1.200": "1200" };

for (const [browser, region, readings] of [
  ["en-US", undefined, withPoint],
  ["de-DE", undefined, withComma],
  ["de-CH", undefined, withPoint],
  ["de-DE", "US", withPoint],
  ["en-US", "DE", withComma],
]) {
  test(`numbers are read in a ${browser} browser with the region ${region ?? "unset"}`, (t) => {
    const saved = region && { "device:region": JSON.stringify(region) };
    const field = openField(t, { languages: [browser], saved });
    for (const [text, number] of Object.entries({ ...anywhere, ...readings })) {
      field.type(text);
      assert.equal(field.exact.value, number, text);
      assert.equal(field.input.validity.valid, number !== "", text);
    }
  });
}

test("a number in doubt is settled by a choice", (t) => {
  const field = openField(t);
  field.type("1.200");
  assert.deepEqual(field.choices(), ["1\u202f200", "1.2"]);
  field.choose(0);
  assert.equal(field.exact.value, "1200");
  assert.ok(field.input.validity.valid);
});

test("a reading can be overruled", (t) => {
  const field = openField(t);
  field.type("1,200");
  assert.deepEqual(field.choices(), ["No, 1.2"]);
  field.choose(0);
  assert.equal(Number(field.exact.value), 1.2);
});

test("a stored number is shown with the user's mark, and is never in doubt", (t) => {
  const field = openField(t, { languages: ["de-DE"], defaultValue: "1.250" });
  assert.equal(field.input.value, "1,250");
  assert.equal(field.exact.value, "1.250");
});
