// The service worker of the counter. With no network, it opens the copy of the page that counter-offline.js keeps.

/** With a weak signal a request hangs rather than fails. */
const patienceMs = 3000;
/** A page that came from the copy gets its files from there too, so that it waits only once, and they fit together. */
let isCounterFromCopy = false;

/** @param {Request} request */
async function networkOrCopy(request) {
  const isPage = request.mode === "navigate";
  const copy = await caches.match(request, { cacheName: "counter", ignoreSearch: true });
  if (!copy) return fetch(request);
  if (isCounterFromCopy && !isPage) return copy;
  const timeout = new Promise((resolve) => setTimeout(resolve, patienceMs));
  const response = await Promise.race([fetch(request).catch(() => null), timeout]);
  const chosen = response && response.status < 500 ? response : copy;
  if (isPage) isCounterFromCopy = chosen === copy;
  return chosen;
}

addEventListener("fetch", (event) => {
  const fetchEvent = /** @type {Event & { request: Request, respondWith: (it: Promise<Response>) => void }} */ (event);
  const { method, url } = fetchEvent.request;
  if (method === "GET" && !new URL(url).pathname.startsWith("/api/")) {
    fetchEvent.respondWith(networkOrCopy(fetchEvent.request));
  }
});
