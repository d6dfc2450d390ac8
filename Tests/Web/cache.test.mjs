import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle, openPage, plain } from "./page.mjs";

const script = bundle(`
  export * from "kit/api/cache";
  export { ApiError } from "kit/api/problem";
  export { beginSession, endSession } from "kit/api/session";
`);

const signIn = (app, id) => app.beginSession({ accessToken: "token", user: { id } });
const savedReplies = (window) =>
  Object.keys(window.localStorage).filter((key) => key.startsWith("reply:"));
const neverAsked = () => assert.fail("nothing should be fetched");

/** A load that ends when the test says so. */
function heldLoad() {
  const held = {};
  const reply = new Promise((resolve) => {
    held.finish = resolve;
  });
  held.load = () => reply;
  return held;
}

test("a reply is there at once after a reload", async (t) => {
  const first = openPage(t, script);
  await first.app.entryFor("/items", async () => ["rice"]).refresh();
  const { app } = openPage(t, script, { saved: { ...first.window.localStorage } });
  assert.deepEqual(plain(app.entryFor("/items", neverAsked).store.get()), { data: ["rice"] });
});

test("what another release saved is dropped", (t) => {
  const saved = { "reply:OLD.js:visitor:/items": '{"at": 1, "data": "an old shape"}' };
  const { window } = openPage(t, script, { saved });
  assert.deepEqual(savedReplies(window), []);
});

test("a slow reply does not replace a newer one", async (t) => {
  const { app } = openPage(t, script);
  const slow = heldLoad();
  const entry = app.entryFor("/items", slow.load);
  const slowRefresh = entry.refresh();
  await entry.refresh(async () => "new");
  slow.finish("old");
  await slowRefresh;
  assert.equal(entry.store.get().data, "new");
});

for (const [status, left] of [
  [0, "rice"],
  [429, "rice"],
  [503, "rice"],
  [403, undefined],
  [404, undefined],
]) {
  test(`after status ${status} the last reply is ${left ? "kept" : "forgotten"}`, async (t) => {
    const { app, window } = openPage(t, script);
    const entry = app.entryFor("/items", async () => "rice");
    await entry.refresh();
    await entry.refresh(() => Promise.reject(new app.ApiError(status, {})));
    assert.equal(entry.store.get().data, left);
    assert.equal(entry.store.get().error.status, status);
    assert.equal(savedReplies(window).length, left ? 1 : 0);
  });
}

test("a reply that arrives after the sign-out is neither shown nor saved", async (t) => {
  const { app, window } = openPage(t, script);
  signIn(app, "ada");
  const late = heldLoad();
  const entry = app.entryFor("/items", late.load);
  const refresh = entry.refresh();
  app.endSession();
  late.finish("a secret present");
  await refresh;
  assert.equal(entry.store.get().data, undefined);
  assert.deepEqual(savedReplies(window), []);
});

test("one user never gets another's reply", async (t) => {
  const { app } = openPage(t, script);
  signIn(app, "ada");
  await app.entryFor("/items", async () => "a secret present").refresh();
  signIn(app, "bob");
  assert.equal(app.entryFor("/items", neverAsked).store.get().data, undefined);
});

test("a refresh fetches only what is on screen under the path", async (t) => {
  const { app } = openPage(t, script);
  const fetched = [];
  const watchers = { "/pantry/items": 1, "/pantry/list": 0, "/trackings": 1 };
  for (const [path, count] of Object.entries(watchers)) {
    app.entryFor(path, async () => fetched.push(path)).watchers = count;
  }
  await app.refreshQueries("/pantry");
  assert.deepEqual(fetched, ["/pantry/items"]);
});

test("past the limit, the older half of the replies goes", async (t) => {
  const keyOf = (age) => `reply:RELEASE.js:visitor:/items/${age}`;
  const replies = Array.from({ length: 160 }, (_, age) => [
    keyOf(age),
    JSON.stringify({ at: 1000 - age, data: age }),
  ]);
  const { app, window } = openPage(t, script, { saved: Object.fromEntries(replies) });
  await app.entryFor("/new", async () => "rice").refresh();
  const kept = savedReplies(window);
  assert.equal(kept.length, 81);
  assert.ok(kept.includes(keyOf(79)));
  assert.ok(!kept.includes(keyOf(80)));
});
