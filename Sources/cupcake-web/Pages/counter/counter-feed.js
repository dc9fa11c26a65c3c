// Follows the orders' stream. It names only an order's number and status, so each changed order is then fetched.
import { coalesced } from "../shared/api.js";
import { changedFields } from "./counter-describe.js";
import { keepCopy, startOffline } from "./counter-offline.js";
import { fetchHistory, fetchOrder } from "./counter-orders.js";
import { followInOneTab } from "./counter-stream.js";
import { isOpen } from "../shared/order-text.js";

/** When more orders than this change at once, as in an import, the view is loaded again instead. */
const maxFetchedAtOnce = 20;
/** The status of each open order, by number. It is null until the first snapshot. */
let statuses = null;
/** The orders that have changed and are not yet fetched. Each says whether it is new, and whether it may be amended. */
const pending = new Map();
let needsReset = false;
/** What this page has itself just done, which is not announced to it. */
const ownChanges = new Set();
let ownRequests = Promise.resolve();
/** Fetches and reports the pending orders. */
let catchUp;

const changeName = (order) => `${order.number} ${order.status} ${order.revision}`;

/** Marks a request as this page's own. Its event may arrive before its reply, so events wait for it. */
export function asOwnChange(reply) {
  const noted = reply.then(({ order }) => {
    const name = changeName(order);
    ownChanges.add(name);
    setTimeout(() => ownChanges.delete(name), 60_000);
    // Not every change causes an event. Putting a held order back in the queue does not.
    note(order.number, {});
    catchUp();
  });
  ownRequests = Promise.allSettled([ownRequests, noted]).then(() => {});
  return reply;
}

function note(number, facts) {
  pending.set(number, { ...pending.get(number), ...facts });
}

function noteSnapshot(orders) {
  const before = statuses;
  statuses = new Map(orders.map(({ number, status }) => [number, status]));
  needsReset = true;
  if (!before) return;
  for (const number of before.keys()) if (!statuses.has(number)) note(number, { hasClosed: true });
  for (const number of statuses.keys()) if (!before.has(number)) note(number, { isNew: true });
}

function noteChange({ event, number, status }) {
  if (event === "placed") note(number, { isNew: true });
  else if (statuses.get(number) === status) note(number, { mayBeAmended: true });
  else note(number, statuses.has(number) && !isOpen({ status }) ? { hasClosed: true } : {});
  if (isOpen({ status })) statuses.set(number, status);
  else statuses.delete(number);
}

/** The revision of each order's last announced amendment. An order is dropped when it closes. */
const announcedRevisions = new Map();

/** Returns what there is to announce about a changed order, if anything. */
async function newsOf(order, { isNew, mayBeAmended, hasClosed }) {
  if (!isOpen(order)) announcedRevisions.delete(order.number);
  if (ownChanges.has(changeName(order))) return null;
  if (order.status === "cancelled") return hasClosed ? { kind: "cancelled", order } : null;
  if (isNew) return { kind: "new", order };
  if (!mayBeAmended || order.revision <= (announcedRevisions.get(order.number) ?? 1)) return null;
  // A payment looks like an amendment on the stream. Only the history tells them apart.
  const events = await fetchHistory(order.number);
  const amendment = events.findLast((event) => event.event === "order.amended");
  const isRecent = Date.parse(events.at(-1).at) - Date.parse(amendment.at) < 5000;
  announcedRevisions.set(order.number, order.revision);
  return isRecent ? { kind: "changed", order, detail: changedFields(amendment) } : null;
}

/**
 * Calls `onReset` when anything may have changed, `onChange` with the orders that did, and `onNews` for each order
 * that somebody else placed, amended or cancelled. Whatever fails is tried again.
 */
export function followOrders({ onReset, onChange, onNews, onRefusal }) {
  async function report(changes) {
    const fetched = changes.slice(-maxFetchedAtOnce);
    if (needsReset || fetched.length < changes.length) {
      needsReset = false;
      await onReset();
      keepCopy();
    }
    if (changes.length === 0) return;
    await ownRequests;
    const orders = await Promise.all(fetched.map(([number]) => fetchOrder(number).catch(skipIfMissing)));
    const news = await Promise.all(orders.map((order, index) => order && newsOf(order, fetched[index][1])));
    for (const item of news.filter(Boolean)) onNews(item);
    await onChange(orders.filter(Boolean));
  }

  catchUp = coalesced(async () => {
    const changes = [...pending];
    pending.clear();
    try {
      await report(changes);
    } catch (error) {
      if (error.code === "forbidden") return onRefusal(error);
      for (const [number, facts] of changes) note(number, facts);
      needsReset = true;
      setTimeout(catchUp, 1000);
    }
  });

  function onEvent(event) {
    if (event.event === "snapshot") noteSnapshot(event.orders);
    else noteChange(event);
    catchUp();
  }

  startOffline(() => {
    needsReset = true;
    catchUp();
  });
  followInOneTab("/api/events/orders", { onEvent, onRefusal });
}

/** An order can vanish when the daemon is restored from a backup. */
function skipIfMissing(error) {
  if (error.code !== "not_found") throw error;
}
