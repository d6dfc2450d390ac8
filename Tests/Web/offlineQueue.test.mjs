import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle, openPage, plain, until } from "./page.mjs";

const script = bundle(`
  export * from "modules/pantry/list/offlineQueue";
  export { shownToast } from "kit/core/toast";
`);

const adding = (name) => ({ id: `change-${name}`, entryId: name, add: { name } });
const waitingAtStart = (names) => ({ "pantry:changes": JSON.stringify(names.map(adding)) });
const namesOf = (changes) => plain(changes).map((change) => change.add.name);
const isEmpty = (changes) => changes.length === 0;

/** `statusFor` answers each batch of names. */
function serverThat(statusFor) {
  const batches = [];
  const fetch = async (_, { body }) => {
    const names = namesOf(JSON.parse(body).changes);
    batches.push(names);
    const status = statusFor(names);
    if (status === "offline") throw new TypeError("Failed to fetch");
    const reply = status === 200 ? { refused: [] } : { code: "made-up", detail: "Not this one." };
    return new Response(JSON.stringify(reply), { status });
  };
  return { batches, fetch };
}

for (const status of ["offline", 401, 429, 503]) {
  test(`changes keep waiting when the answer is ${status}`, async (t) => {
    const { fetch, batches } = serverThat(() => status);
    const { app } = openPage(t, script, { fetch, saved: waitingAtStart(["rice", "tea"]) });
    await app.sendQueue();
    assert.equal(batches.length, 1);
    assert.deepEqual(namesOf(app.offlineQueue.get()), ["rice", "tea"]);
  });
}

test("a change made offline outlives a reload, and is sent when the network is back", async (t) => {
  const offline = openPage(
    t,
    script,
    serverThat(() => "offline"),
  );
  offline.app.queueChange("entry", { add: { name: "rice" } });
  const { fetch, batches } = serverThat(() => 200);
  const { app, window } = openPage(t, script, { fetch, saved: { ...offline.window.localStorage } });
  window.dispatchEvent(new window.Event("online"));
  await until(app.offlineQueue, isEmpty);
  assert.deepEqual(batches, [["rice"]]);
});

test("a change made while another is on its way follows it", async (t) => {
  const { fetch, batches } = serverThat(() => 200);
  const { app } = openPage(t, script, { fetch });
  app.queueChange("first", { add: { name: "rice" } });
  app.queueChange("second", { add: { name: "tea" } });
  await until(app.offlineQueue, isEmpty);
  assert.deepEqual(batches, [["rice"], ["tea"]]);
});

test("of a refused batch, only the culprit is lost, and the user is told", async (t) => {
  const { fetch, batches } = serverThat((names) => (names.includes("bad") ? 422 : 200));
  const { app } = openPage(t, script, {
    fetch,
    saved: waitingAtStart(["rice", "bad", "tea", "jam"]),
  });
  await app.sendQueue();
  assert.deepEqual(batches.filter((names) => !names.includes("bad")).flat(), [
    "rice",
    "tea",
    "jam",
  ]);
  assert.deepEqual(namesOf(app.offlineQueue.get()), []);
  assert.equal(app.shownToast.get().text, "Not this one.");
});

test("a long queue goes in batches that the server takes", async (t) => {
  const { fetch, batches } = serverThat(() => 200);
  const names = Array.from({ length: 450 }, (_, index) => `item ${index}`);
  const { app } = openPage(t, script, { fetch, saved: waitingAtStart(names) });
  await app.sendQueue();
  assert.deepEqual(
    batches.map((batch) => batch.length),
    [200, 200, 50],
  );
  assert.deepEqual(batches.flat(), names);
});

test("the list shows the waiting changes as done", (t) => {
  const { app } = openPage(t, script);
  const entry = (name, ticked = false) => ({ id: name, name, quantity: 1, ticked });
  const changes = [
    adding("jam"),
    adding("rice"),
    { entryId: "jam", update: { ticked: true } },
    { entryId: "tea", remove: true },
    { entryId: "gone", update: { ticked: true } },
  ];
  const shown = app.withChanges([entry("rice", true), entry("tea")], changes);
  assert.deepEqual(plain(shown), [entry("rice", true), entry("jam", true)]);
});
