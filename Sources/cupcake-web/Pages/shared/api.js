// Talks to the gateway.
import { $, showConnection } from "./view.js";

const callTimeoutMs = 15_000;
// The gateway writes to a stream at least every two seconds, so this much silence means that the connection is dead.
export const streamTimeoutMs = 6000;

export class Refusal extends Error {
  constructor({ code, message, retryable, fields = [], status }) {
    super(message);
    Object.assign(this, { code, retryable, fields, status });
  }
}

/** Makes a Refusal of the gateway's JSON error. After a proxy's error or a timeout, the outcome is unknown. */
function refusal(reply, status) {
  const message = "the shop does not answer; try again in a moment";
  const isKnown = reply?.error?.code && reply.error.code !== "unavailable";
  return new Refusal(isKnown ? { ...reply.error, status } : { code: "unavailable", message, retryable: true });
}

/**
 * Sends a request once and returns its reply, or throws a Refusal.
 * @param {string} method
 * @param {string} path
 * @param {{ body?: object, headers?: Record<string, string>, timeoutMs?: number, asksForApproval?: boolean }} [options]
 */
export async function send(method, path, { body, headers, timeoutMs = callTimeoutMs } = {}) {
  const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(timeoutMs) };
  const response = await fetch(path, request).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  throw refusal(reply, response?.status);
}

/**
 * How this page's requests are sent. On a page for staff, staff.js replaces these members.
 * @type {{ send: typeof send, headers: Record<string, string>, signsInAgain: () => Promise<boolean> }}
 */
export const sender = { send, headers: {}, signsInAgain: async () => false };

/**
 * Sends a request as `send` does. On a page for staff, it also asks for a sign-in or an owner's PIN if one is needed.
 * With `asksForApproval: false`, it uses a PIN that has been given for the open form, but asks for none.
 * @type {typeof send}
 */
export const call = (method, path, options) => sender.send(method, path, options);

/** A template tag that escapes each value in a URL. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Yields a stream's events. Unlike EventSource, it sends headers, throws refusals and drops a silent connection. */
async function* events(url, headers, connection, onHeartbeat) {
  const startWatchdog = () => setTimeout(() => connection.abort(), streamTimeoutMs);
  let watchdog = startWatchdog();
  try {
    const response = await fetch(url, { headers: { ...headers, ...sender.headers }, signal: connection.signal });
    if (!response.ok) throw refusal(await response.json(), response.status);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = startWatchdog();
      onHeartbeat?.();
      const lines = (unread + piece.value).split("\n");
      unread = lines.pop();
      yield* lines.filter((line) => line.startsWith("data: ")).map((line) => JSON.parse(line.slice(6)));
    }
  } finally {
    clearTimeout(watchdog);
    connection.abort();
  }
}

/**
 * Passes each snapshot and change of a stream to `onEvent`, and reconnects until the returned function is called.
 * Unless `whileHidden` is set, a hidden page disconnects, because a site's tabs share only six connections.
 */
export function follow(url, options) {
  const { headers, onEvent, onRefusal, onHeartbeat, onConnection = showConnection, whileHidden = false } = options;
  let connection, retry;

  function disconnect() {
    clearTimeout(retry);
    connection?.abort();
    connection = null;
  }

  function stop() {
    document.removeEventListener("visibilitychange", connect);
    disconnect();
    onConnection(null);
  }

  async function connect() {
    disconnect();
    if (document.hidden && !whileHidden) return;
    const own = new AbortController();
    connection = own;
    try {
      for await (const event of events(url, headers, own, onHeartbeat)) {
        if (own !== connection) return;
        onConnection(event.event !== "interrupted");
        if (event.event !== "interrupted") onEvent(event);
      }
    } catch (error) {
      const mayTryAgain = error.status === 401 && (await sender.signsInAgain().catch(() => true));
      if (own === connection && error instanceof Refusal && !error.retryable && !mayTryAgain) {
        stop();
        onRefusal(error);
      }
    }
    if (own !== connection) return;
    onConnection(false);
    retry = setTimeout(connect, 1000 + 1000 * Math.random());
  }

  if (!whileHidden) document.addEventListener("visibilitychange", connect);
  connect();
  return stop;
}

/** Repeats a GET request every second until it succeeds, and shows that the connection is lost meanwhile. */
export async function getWithRetries(url) {
  while (true) {
    try {
      const reply = await call("GET", url);
      // A stream may have connected meanwhile, and its "Live" sign must stay.
      if ($("#connection").textContent) showConnection(null);
      return reply;
    } catch {
      showConnection(false);
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/** Wraps `work` so that runs never overlap. All calls made during a run share one further run after it. */
export function coalesced(work) {
  let running = Promise.resolve();
  let next = null;
  return () => {
    next ??= running.then(() => {
      next = null;
      const result = work();
      running = result.catch(() => {});
      return result;
    });
    return next;
  };
}
