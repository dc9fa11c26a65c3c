// Talks to the gateway.
import { showConnection } from "/view.js";

const patience = 15_000;
// The gateway sends something every two seconds.
const longestSilence = 6000;

export class Refusal extends Error {
  constructor({ code, message, retryable, fields = [] }) {
    super(message);
    Object.assign(this, { code, retryable, fields });
  }
}

/** Only the gateway's own errors are JSON. A proxy's, or silence, leave the outcome unknown. */
function refusal(reply) {
  const message = "the shop does not answer; try again in a moment";
  const isKnown = reply?.error?.code && reply.error.code !== "unavailable";
  return new Refusal(isKnown ? reply.error : { code: "unavailable", message, retryable: true });
}

/** Gives the reply, or throws a Refusal. */
export async function call(method, path, { body, headers } = {}) {
  const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(patience) };
  const response = await fetch(path, request).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  throw refusal(reply);
}

/** A path whose values are escaped. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Like EventSource, but with headers, a reason for a refusal, and an end to a connection that has gone silent. */
async function* events(url, headers, connection) {
  const watch = () => setTimeout(() => connection.abort(), longestSilence);
  let watchdog = watch();
  try {
    const response = await fetch(url, { headers, signal: connection.signal });
    if (!response.ok) throw refusal(await response.json());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = watch();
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
 * A hidden page lets its stream go, because a browser has only six connections for all of a site's tabs.
 */
export function follow(url, { headers, onEvent, onRefusal }) {
  let connection, retry;

  function hangUp() {
    clearTimeout(retry);
    connection?.abort();
    connection = null;
  }

  function stop() {
    document.removeEventListener("visibilitychange", connect);
    hangUp();
    showConnection(null);
  }

  async function connect() {
    hangUp();
    if (document.hidden) return;
    const own = (connection = new AbortController());
    try {
      for await (const event of events(url, headers, own)) {
        if (own !== connection) return;
        showConnection(event.event !== "interrupted");
        if (event.event !== "interrupted") onEvent(event);
      }
    } catch (error) {
      if (own === connection && error instanceof Refusal && !error.retryable) {
        stop();
        onRefusal(error);
      }
    }
    if (own !== connection) return;
    showConnection(false);
    retry = setTimeout(connect, 1000 + 1000 * Math.random());
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return stop;
}

/** Gets something that a page cannot do without, however long the shop is away. */
export async function insist(url) {
  while (true) {
    try {
      const reply = await call("GET", url);
      showConnection(null);
      return reply;
    } catch {
      showConnection(false);
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/** Runs `work` once at a time. Whatever asks meanwhile gets one more run, which sees the latest state. */
export function coalesced(work) {
  let running = Promise.resolve();
  let next = null;
  return () =>
    (next ??= running.then(() => {
      next = null;
      const result = work();
      running = result.catch(() => {});
      return result;
    }));
}
