// The service worker of the resorts page. It keeps a copy of the page and its catalog, for when the network fails.

/** @typedef {Event & { waitUntil: (work: Promise<unknown>) => void }} InstallEvent */
/** @typedef {Event & { request: Request, respondWith: (response: Promise<Response>) => void }} FetchEvent */

const cacheName = "resorts";
// Nothing here differs between visitors. The favorites are kept by the page itself.
const keptPaths = [
  "/resorts",
  "/api/resorts",
  "/resorts/device.js",
  "/resorts/favorites.js",
  "/resorts/filter.js",
  "/resorts/mountains.js",
  "/resorts/resorts.js",
  "/shared/api.js",
  "/shared/folding.js",
  "/shared/icon.svg",
  "/shared/install-worker.js",
  "/shared/session.js",
  "/shared/staff.js",
  "/shared/style.css",
  "/shared/view.js",
  "/shop.css",
];
// With a weak signal a request hangs rather than fails.
const networkTimeoutMs = 3000;
// A page that came from the copy gets its files from there too, so that it waits only once, and they fit together.
let isPageFromCopy = false;

/**
 * The network's response, which also renews the copy. Gives the copy if the network or the shop does not answer.
 * @param {Request} request
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function respond(request, path) {
  const isPage = request.mode === "navigate";
  const cache = await caches.open(cacheName);
  const copy = await cache.match(path);
  if (copy && isPageFromCopy && !isPage) return copy;
  const attempt = new AbortController();
  const timer = copy && setTimeout(() => attempt.abort(), networkTimeoutMs);
  try {
    const response = await fetch(request, { signal: attempt.signal });
    if (response.status >= 500 && copy) throw new Error("the shop does not answer");
    if (response.ok) await cache.put(path, response.clone());
    // The shop has taken the page away.
    if (response.status === 404) await cache.delete(path);
    if (isPage) isPageFromCopy = false;
    return response;
  } catch {
    if (isPage) isPageFromCopy = Boolean(copy);
    return copy ?? fetch(request);
  } finally {
    clearTimeout(timer);
  }
}

addEventListener("install", (event) => {
  /** @type {InstallEvent} */ (event).waitUntil(caches.open(cacheName).then((cache) => cache.addAll(keptPaths)));
});

addEventListener("fetch", (event) => {
  const fetchEvent = /** @type {FetchEvent} */ (event);
  const { request } = fetchEvent;
  const { pathname, search } = new URL(request.url);
  // The page's query holds only its filters, so one copy serves them all.
  const isKept = request.method === "GET" && keptPaths.includes(pathname) && (!search || pathname === "/resorts");
  if (isKept) fetchEvent.respondWith(respond(request, pathname));
});
