// Lets all of the counter's tabs share one stream.
//
// A counter listens even while it is hidden, since its title and its sound matter most then. But a browser gives a site
// only six connections, so the tab that was last opened or shown holds the stream, and passes it on to the others.
import { follow, streamTimeoutMs } from "../shared/api.js";
import { checkConnection } from "./counter-offline.js";
import { showConnection } from "../shared/view.js";

/** @typedef {{ event: string }} StreamEvent */

/**
 * What the holder of the stream tells the other tabs. With nothing but `holder`, it is a sign of life.
 * @typedef {object} Message
 * @property {number} holder When the sender took the stream.
 * @property {StreamEvent} [event]
 * @property {boolean} [isLive]
 */

/**
 * Passes each snapshot and change of a stream to `onEvent`, as `follow` does.
 * @param {string} url
 * @param {{ onEvent: (event: StreamEvent) => void, onRefusal: () => void }} handlers
 */
export function followInOneTab(url, { onEvent, onRefusal }) {
  const channel = new BroadcastChannel(url);
  /** The `holder` of the tab whose events this one takes, which may be itself. */
  let source = 0;
  /** @type {(() => void) | null} Set while this tab holds the stream. */
  let letGo = null;
  let silenceTimer = 0;

  function takeStream() {
    if (letGo) return;
    clearTimeout(silenceTimer);
    const holder = Date.now() + Math.random();
    source = holder;
    letGo = follow(url, {
      whileHidden: true,
      onRefusal,
      onHeartbeat: () => channel.postMessage({ holder }),
      /** @param {boolean | null} isLive */
      onConnection(isLive) {
        showConnection(isLive);
        if (isLive === false) checkConnection();
        if (isLive !== null) channel.postMessage({ holder, isLive });
      },
      /** @param {StreamEvent} event */
      onEvent(event) {
        channel.postMessage({ holder, event, isLive: true });
        onEvent(event);
      },
    });
  }

  /** @param {Message} message */
  function listen({ holder, event, isLive }) {
    // A tab changes its source only at a snapshot, so that it misses nothing.
    if (holder > source && event?.event === "snapshot") {
      source = holder;
      letGo?.();
      letGo = null;
    }
    if (holder !== source) return;
    // A holder that is closed or frozen falls silent. The random part keeps the others from taking over all at once.
    clearTimeout(silenceTimer);
    silenceTimer = setTimeout(takeStream, streamTimeoutMs + 1000 * Math.random());
    if (isLive !== undefined) showConnection(isLive);
    if (event) onEvent(event);
  }

  channel.addEventListener("message", ({ data }) => listen(data));
  document.addEventListener("visibilitychange", () => document.hidden || takeStream());
  takeStream();
}
