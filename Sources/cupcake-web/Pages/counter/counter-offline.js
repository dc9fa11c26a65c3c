// Keeps the counter working with no connection. Reads are answered from a copy of today's orders, changes of status
// are kept and sent later, and everything else waits.
import { Refusal, call, coalesced, path, sender } from "../shared/api.js";
import { isCopyOf, keepReply, renewCopy, replyFromCopy } from "./counter-offline-copy.js";
import { showNotices } from "./counter-offline-notices.js";
import { addTap, allTaps, dropTaps, isWaiting, sendTaps, tapsName, withTaps } from "./counter-offline-taps.js";
import { installWorker } from "../shared/install-worker.js";
import { session, signOutChecks } from "../shared/session.js";
import { confirmed, count } from "../shared/view.js";

/** With a weak signal a request hangs rather than fails. One that the copy can answer gives up after this long. */
const patienceMs = 5000;
const retryMs = 1000;
let isOffline = false;
let retryTimer = 0;
/** @type {Promise<void> | null} */
let checking = null;
/** @type {() => void} Is called when the counter has to load its view again. */
let onSwitch;

/** @param {boolean} isDown */
function setOffline(isDown) {
  const hasSwitched = isDown !== isOffline;
  isOffline = isDown;
  showNotices(isOffline);
  clearTimeout(retryTimer);
  if (isOffline) retryTimer = setTimeout(checkConnection, retryMs);
  if (hasSwitched) onSwitch();
}

async function reconnect() {
  try {
    // This reaches the daemon, and goes on only while the page's own person is signed in.
    await sender.signsInAgain();
    while (allTaps().some(isWaiting)) await sendTaps();
    setOffline(false);
  } catch {
    setOffline(true);
  }
}

/** Finds out whether the shop answers. If it does, the waiting taps are sent before anything else is. */
export const checkConnection = () => (checking ??= reconnect().finally(() => (checking = null)));

/**
 * Gives the function that stands in for a request while there is no connection, if one can.
 * @param {string} method
 * @param {URL} url
 * @param {any} body
 */
function standIn(method, url, body) {
  if (method === "GET") return replyFromCopy(url, withTaps) ? () => replyFromCopy(url, withTaps) : null;
  const [, number] = /^\/api\/orders\/(\d+)\/status$/.exec(url.pathname) ?? [];
  // Cancelling and reopening change what an order costs.
  if (!number || url.search || !body.from || [body.status, body.from].includes("cancelled")) return null;
  const read = () => /** @type {any} */ (replyFromCopy(new URL(path`/api/orders/${number}`, url), withTaps));
  if (!read()) return null;
  return () => {
    addTap(read().order, body);
    showNotices(isOffline);
    return read();
  };
}

/**
 * Sends a request as `call` does, or does without the gateway if that cannot be reached.
 * @type {typeof call}
 */
export async function callOrKeep(method, target, options = {}) {
  const url = new URL(target, location.href);
  // A search of every order may take longer than a read of today's.
  const fallback = isOffline || !url.searchParams.has("search") ? standIn(method, url, options.body) : null;
  if (isOffline && fallback) return fallback();
  if (isOffline && method !== "GET") await checkConnection();
  if (isOffline) {
    const message = "there is no connection, and this needs one; try again when it is back";
    throw new Refusal({ code: "offline", message, retryable: true, status: undefined });
  }
  try {
    const reply = await call(method, target, fallback ? { ...options, timeoutMs: patienceMs } : options);
    keepReply(url, reply);
    if (url.pathname === "/api/today" && !isCopyOf(reply.today)) keepCopy();
    return reply;
  } catch (error) {
    if (!fallback || /** @type {any} */ (error).code !== "unavailable") throw error;
    setOffline(true);
    return fallback();
  }
}

/** Keeps the page's files for worker.js. They come from the browser's cache, so they are the ones that are running. */
async function keepPage() {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
  const paths = new Set(["/counter", ...loaded.filter((name) => /\.(js|css|svg)$/.test(name))]);
  const cache = await caches.open("counter");
  await cache.addAll([...paths].map((name) => new Request(name, { cache: "force-cache" })));
}

let isPageKept = false;

const renew = coalesced(async () => {
  if (isOffline) return;
  await renewCopy((await call("GET", "/api/today")).today);
  if (isPageKept || !navigator.serviceWorker) return;
  await keepPage();
  isPageKept = true;
});

/** Brings the copy up to date in the background. If that fails, the connection's return starts it again. */
export function keepCopy() {
  renew().catch(checkConnection);
}

async function confirmLosingTaps() {
  if (allTaps().some(isWaiting)) await checkConnection();
  const waiting = allTaps().filter(isWaiting).length;
  const title = `${count(waiting, "tap has", "taps have")} not been sent`;
  const detail = "If you sign out before the connection is back, the orders stay as they were.";
  if (waiting > 0 && !(await confirmed({ title, detail, no: "Stay signed in", yes: "Sign out anyway" }))) return false;
  dropTaps((tap) => tap.by === session.name);
  return true;
}

/** @param {() => void} reload Is called whenever the counter starts or stops using the copy. */
export function startOffline(reload) {
  onSwitch = reload;
  installWorker("/counter");
  signOutChecks.push(confirmLosingTaps);
  addEventListener("offline", checkConnection);
  addEventListener("storage", ({ key }) => key === tapsName && showNotices(isOffline));
  // Taps from before a reload come before any new one.
  if (allTaps().some(isWaiting)) setOffline(true);
  checkConnection();
}
