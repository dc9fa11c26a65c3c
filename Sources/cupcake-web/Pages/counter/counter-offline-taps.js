// The changes of status that wait for the connection. They hold nothing about a customer.
import { call, path, randomKey } from "../shared/api.js";
import { keepReply } from "./counter-offline-copy.js";
import { session } from "../shared/staff.js";
import { stored } from "../shared/view.js";

/** @typedef {import("./counter-offline-copy.js").Order} Order */

/**
 * @typedef {object} Tap
 * @property {string} id
 * @property {string | null | undefined} by It is sent only in a session of this person's.
 * @property {number} number
 * @property {string} handover
 * @property {number} revision The order's, when it was tapped.
 * @property {{ status: string, from: string, override?: boolean }} change
 * @property {{ status?: string, message?: string, isAmended?: boolean }} [outcome] Set if its person has to be told.
 */

const mostTaps = 1000;
export const tapsName = "counterTaps";
// Unlike the copy of the orders, they outlast a session, so that none is lost unseen.
const storedTaps = stored("localStorage", tapsName);

/** @returns {Tap[]} */
export const allTaps = () => storedTaps.get() ?? [];

/** @param {Tap} tap */
export const isWaiting = (tap) => !tap.outcome && tap.by === session.name;

/** @param {(tap: Tap) => boolean} isUnwanted */
export function dropTaps(isUnwanted) {
  const rest = allTaps().filter((tap) => !isUnwanted(tap));
  if (rest.length < allTaps().length) storedTaps.set(rest);
}

/**
 * @param {Order} order
 * @returns {Order}
 */
export function withTaps(order) {
  const last = allTaps().filter((tap) => isWaiting(tap) && tap.number === order.number).at(-1);
  return last ? { ...order, status: last.change.status } : order;
}

/**
 * @param {Order} order
 * @param {Tap["change"]} change
 */
export function addTap({ number, handover, revision }, change) {
  const tap = { id: randomKey(), by: session.name, number, handover, revision, change };
  if (allTaps().length < mostTaps) storedTaps.set([...allTaps(), tap]);
  if (allTaps().at(-1)?.id !== tap.id) throw new Error("this device can keep no more taps; wait for the connection");
}

/**
 * Sends a request about one order, and gives the order. The copy gets it too, in case the connection goes again.
 * @param {Parameters<typeof call>} parts
 * @returns {Promise<Order>}
 */
async function orderFrom(...parts) {
  const reply = await call(...parts);
  keepReply(new URL(parts[1], location.href), reply);
  return reply.order;
}

/**
 * Sends a tap, and gives what its person has to be told of it, if anything. Throws if it should be tried again.
 * @param {Tap} tap
 * @returns {Promise<Tap["outcome"]>}
 */
async function sendTap({ number, revision, change }) {
  /** @type {Order} */
  let order;
  try {
    order = await orderFrom("PUT", path`/api/orders/${number}/status`, { body: change, asksForApproval: false });
  } catch (error) {
    const { retryable, status, code, message } = /** @type {any} */ (error);
    if (retryable || status === 401) throw error;
    if (code !== "conflict") return { message };
    order = await orderFrom("GET", path`/api/orders/${number}`);
    // It may have arrived although its reply did not, or somebody else may have done the same.
    if (order.status !== change.status) return { status: order.status };
  }
  return order.revision === revision ? undefined : { isAmended: true };
}

async function sendInSequence() {
  for (let tap = allTaps().find(isWaiting); tap; tap = allTaps().find(isWaiting)) {
    const { id, number } = tap;
    const outcome = await sendTap(tap);
    // One word on each order is enough.
    const isTold = allTaps().some((other) => other.number === number && other.outcome?.isAmended);
    if (!outcome || (outcome.isAmended && isTold)) dropTaps((other) => other.id === id);
    else storedTaps.set(allTaps().map((other) => (other.id === id ? Object.assign(other, { outcome }) : other)));
  }
}

/** Sends this person's taps, oldest first. Where the browser has locks, its tabs take turns. */
export const sendTaps = () => navigator.locks?.request(tapsName, sendInSequence) ?? sendInSequence();
