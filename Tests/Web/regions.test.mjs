import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle, openPage } from "./page.mjs";

const script = bundle('export * from "kit/core/regionalFormats";');
const evening = new Date("2027-03-04T18:30:00Z");
const styles = [
  { dateStyle: "medium" },
  { weekday: "long", day: "numeric", month: "long" },
  { timeStyle: "short" },
];

for (const [language, region, ...expected] of [
  ["de", "DE", "1.234,56", "04.03.2027", "Donnerstag, 4. März", "18:30"],
  ["de", "US", "1,234.56", "März 4, 2027", "Donnerstag, März 4", "6:30 PM"],
  ["en", "US", "1,234.56", "Mar 4, 2027", "Thursday, March 4", "6:30 PM"],
  ["en", "BR", "1.234,56", "4 Mar 2027", "Thursday 4 March", "18:30"],
  ["fr", "ES", "1234,56", "4 mars 2027", "jeudi 4 mars", "18:30"],
  ["it", "GB", "1,234.56", "4 mar 2027", "giovedì 4 marzo", "18:30"],
  ["es", "JP", "1,234.56", "2027/03/04", "jueves, marzo 4", "18:30"],
]) {
  test(`${language} words in the region ${region}`, (t) => {
    const formats = openPage(t, script).app.regionalFormats(language, region);
    const dates = styles.map((style) => formats.formatDate(evening, { ...style, timeZone: "UTC" }));
    const written = [(1234.56).toLocaleString(formats.numberLocale), ...dates];
    // Releases of ICU differ in their spaces, in the comma after a weekday and in an hour's leading
    // zero.
    const loosely = (text) => text.replace(/,?\s/g, " ").replace(/^0(?=\d:)/, "");
    assert.deepEqual(written.map(loosely), expected.map(loosely));
  });
}

for (const [region, digits] of [
  ["DE", "1.234,56"],
  ["NL", "1.234,56"],
  ["IE", "1,234.56"],
]) {
  test(`an amount in English has the marks of ${region}`, (t) => {
    const { numberLocale } = openPage(t, script).app.regionalFormats("en", region);
    const amount = (1234.56).toLocaleString(numberLocale, { style: "currency", currency: "EUR" });
    assert.equal(amount.replace(/[€\s]/g, ""), digits);
  });
}

for (const [tags, region] of [
  [["en-GB", "en"], "GB"],
  [["en", "de-AT", "en-IE"], "IE"],
  [["de", "en-US"], "DE"],
  [["zh-Hant-TW"], "TW"],
  [["en-US@posix"], "US"],
  [[], "US"],
]) {
  test(`a browser that asks for [${tags}] is in ${region}`, (t) => {
    assert.equal(openPage(t, script).app.regionOfBrowser(tags), region);
  });
}
