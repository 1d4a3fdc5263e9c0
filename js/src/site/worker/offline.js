// The service worker, which keeps a copy of one build so that the site opens at once, and with no network.
// A file in assets/ never changes under its name. The page names the build, so it is asked for afresh.

const worker = /** @type {*} */ (self);
const { scope } = worker.registration;
// Caches belong to a whole host, which may have other copies of the site under other paths.
const PREFIX = `pokersol ${scope} `;
const CACHE = PREFIX + BUILD.version;
const PATIENCE_MS = 2000;

async function install() {
  const cache = await caches.open(CACHE);
  for (const file of BUILD.files) {
    const kept = await caches.match(file);
    await (kept ? cache.put(file, kept) : cache.add(file));
  }
  await cache.add(new Request("index.html", { cache: "no-cache" }));
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function page(request) {
  const kept = await caches.match("index.html", { cacheName: CACHE });
  if (!kept) return fetch(request);
  const asked = new Request(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  const fresh = await fetch(asked).catch(() => null);
  // A host that wants a login answers with a redirect, which must get through.
  if (fresh && fresh.status < 500) return fresh;
  // Some hosts redirect index.html to its folder. A browser will not open a page from a response that was redirected.
  return new Response(kept.body, kept);
}

/** @param {Request} request */
const asset = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

worker.oninstall = (/** @type {*} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {*} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {*} */ event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  if (address === scope || address === `${scope}index.html`) event.respondWith(page(request));
  else if (address.startsWith(`${scope}assets/`)) event.respondWith(asset(request));
};
