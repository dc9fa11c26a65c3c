// An order's history, with the old and new values of each change.
import { cardEventText } from "./counter-cards.js";
import { author, changedFields, fieldName, statusName } from "./counter-describe.js";
import { amount, moment } from "./counter-shop.js";
import { lines } from "../shared/order-text.js";
import { $, capitalized, fill, showRows } from "../shared/view.js";

/**
 * @typedef {import("./counter-money-form.js").Order} Order
 * @typedef {{field: string, from?: string, to?: string}} ValueChange
 * @typedef {Record<string, any> & {event: string, changes?: ValueChange[]}} OrderEvent
 */

/**
 * @param {OrderEvent} event
 * @param {Order} order
 */
export function eventText(event, { currency, handover }) {
  /** @param {number} cents */
  const money = (cents) => amount(cents, currency);
  const moved = () => `${money(event.cents)} by ${event.method}`;
  const refunded = () => (event.refundCents ? `, and refunded ${money(event.refundCents)} by ${event.method}` : "");
  const kept = () => (event.keepCents ? `, keeping ${money(event.keepCents)}` : "");
  const mistake = () => `${event.refund ? "refund" : "payment"} of ${moved()}`;
  /** @type {Record<string, () => string>} */
  const texts = {
    "order.placed": () => (event.imported ? "Imported" : event.walkIn ? "Sold over the counter" : "Placed"),
    "order.amended": () => `Changed: ${changedFields(/** @type {any} */ (event))}`,
    "order.updated": () => statusName(event.status, handover) + kept() + (event.holdEnded ? ": not paid in time" : ""),
    "order.paid": () => `Paid ${event.isDeposit ? "a deposit of " : ""}${moved()}`,
    "order.refunded": () => `Refunded ${moved()}`,
    "order.credited": () => `Credited ${money(event.cents)}${refunded()}`,
    "order.voided": () => (event.newMethod ? `Changed a ${mistake()} to ${event.newMethod}` : `Voided a ${mistake()}`),
    "order.card": () => cardEventText(event.card, currency),
    "order.erased": () => "Details erased",
  };
  return `${texts[event.event]?.() ?? capitalized(event.event)}${event.override ? ", with an override" : ""}`;
}

/**
 * @param {ValueChange} change
 * @param {Order} order
 */
function changeText({ field, from = "none", to = "none" }, { handover }) {
  const values = field === "status" ? [from, to].map((status) => statusName(status, handover)) : [from, to];
  return `${capitalized(fieldName(field))}: ${values.join(" → ")}`;
}

/**
 * Whether the event is a payment that came before the handover, and left a part of the total unpaid.
 * @param {OrderEvent} event
 * @param {OrderEvent[]} events
 * @param {Order} order
 */
function isDeposit(event, events, { totalCents }) {
  const soFar = events.slice(0, events.indexOf(event) + 1);
  const paidCents = soFar.reduce((sum, past) => sum + (past.event === "order.paid" ? past.cents : 0), 0);
  return event.event === "order.paid" && paidCents < totalCents && !soFar.some(({ status }) => status === "delivered");
}

/**
 * @param {OrderEvent[]} events
 * @param {Order} order
 */
export function showHistory(events, order) {
  // Events have no free text, so a credit's reason comes from the order, whose credits are in the same sequence.
  const credits = events.filter(({ event }) => event === "order.credited");
  showRows($("#history"), events, "#history-line", (/** @type {HTMLElement} */ line, /** @type {any} */ event) => {
    const reason = order.credits?.[credits.indexOf(event)]?.reason;
    /** @type {ValueChange[]} */
    const changes = event.changes ?? [];
    fill(line, {
      what: eventText({ ...event, isDeposit: isDeposit(event, events, order) }, order),
      values: lines(...changes.map((change) => changeText(change, order)), reason && `Reason: ${reason}`),
      whenAndWho: [event.at && moment(event.at), author(event)].filter(Boolean).join(" · "),
    });
  });
}
