// Keeps the app's files and the pictures last seen for use offline, and shows pushes.
// Replies are cached by the app.
declare const self: ServiceWorkerGlobalScope;
declare const SHELL_FILES: string[];
declare const SHELL_CACHE: string;
/** The files of each language's catalogue. */
declare const CATALOGUES: Record<string, string[]>;

interface Push {
  id?: string;
  title?: string;
  body?: string;
  path?: string;
  picture?: string;
  link?: string;
  linkTitle?: string;
}

const firstServerError = 500;
const pictureLimit = 300;
const patienceMilliseconds = 3000;

self.addEventListener("install", (event) => event.waitUntil(cacheShell()));

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== self.location.origin) return;
  if (pathname.startsWith("/api/v1/media/")) return event.respondWith(picture(request));
  if (pathname.startsWith("/api/") || pathname === "/healthz") return;
  if (request.mode === "navigate") return event.respondWith(page(request));
  event.respondWith(cached(pathname).then((file) => file ?? fetch(request)));
});

self.addEventListener("push", (event) => {
  const push: Push = event.data?.json() ?? {};
  const options = {
    body: push.body,
    tag: push.id,
    icon: push.picture ?? "/icon-192.png",
    data: push.path,
    // An action's name is all that its click tells, so it is the link.
    actions: push.link ? [{ action: push.link, title: push.linkTitle ?? push.link }] : [],
  };
  event.waitUntil(self.registration.showNotification(push.title ?? "Magpie", options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const isLink = /^https?:/.test(event.action);
  event.waitUntil(
    isLink ? self.clients.openWindow(event.action) : open(event.notification.data ?? "/inbox"),
  );
});

const cached = (path: string) => caches.match(path, { ignoreVary: true });

/** The page names its language in the worker's address, so a change of language installs anew. */
async function cacheShell() {
  const language = new URLSearchParams(self.location.search).get("language") ?? "";
  const catalogue = CATALOGUES[language] ?? [];
  const cache = await caches.open(SHELL_CACHE);
  await cache.addAll([...SHELL_FILES, ...catalogue]);
  await self.skipWaiting();
}

async function takeOver() {
  const names = await caches.keys();
  const outdated = names.filter((name) => name.startsWith("shell-") && name !== SHELL_CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The network comes first, for new releases, but a weak signal must not hold up the start. */
async function page(request: Request) {
  const shell = await cached("/");
  if (!shell) return fetch(request);
  const fresh = fetch(request).then(
    (reply) => (reply.status < firstServerError ? reply : shell),
    () => shell,
  );
  const afterPatience = new Promise<Response>((done) => {
    setTimeout(done, patienceMilliseconds, shell);
  });
  return Promise.race([fresh, afterPatience]);
}

async function picture(request: Request) {
  const cache = await caches.open("pictures");
  const known = await cache.match(request);
  if (known) return known;
  const reply = await fetch(request);
  if (reply.ok) {
    await cache.put(request, reply.clone());
    const oldestFirst = await cache.keys();
    for (const old of oldestFirst.slice(0, -pictureLimit)) await cache.delete(old);
  }
  return reply;
}

async function open(path: string) {
  const [window] = await self.clients.matchAll({ type: "window" });
  if (!window) return self.clients.openWindow(path);
  await window.focus();
  return window.navigate(path);
}

export {};
