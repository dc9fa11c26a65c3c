// Asks how much of what was paid the shop keeps when an order is cancelled.
import { fields, heldCents, offer, openMoneyForm, readCents, readChoice } from "./counter-money-form.js";
import { amount } from "./counter-shop.js";

/** @typedef {import("./counter-money-form.js").Order} Order */

const parts = () => (fields.choice.value === "part" ? ["choice", "cents"] : ["choice"]);

/**
 * Cancels the order, or sets again what is kept of one that is cancelled.
 * @param {Order} order
 * @param {{override?: boolean, onDone?: (changed: Order) => unknown}} options
 */
export function openDeposit(order, { override, onDone } = {}) {
  const isCancelled = order.status === "cancelled";
  const allCents = Math.min(heldCents(order), order.totalCents);
  const paid = `${amount(heldCents(order), order.currency)} has been paid.`;
  const texts = {
    title: isCancelled ? `What is kept of order ${order.number}` : `Cancel order ${order.number}?`,
    detail: `${paid} What the shop keeps counts as a sale. Give the rest back with Refund.`,
    action: isCancelled ? "Save" : "Yes, cancel",
    choice: "What the shop keeps",
  };
  const choices = [
    ...(allCents > 0 ? [["all", `All ${amount(allCents, order.currency)}`]] : []),
    ["part", "Another amount"],
    ["nothing", "Nothing"],
  ];

  /** @returns {import("./counter-money-form.js").Change} */
  function read() {
    const choice = readChoice("choice");
    const keepCents = choice === "part" ? readCents(order) : choice === "all" ? allCents : 0;
    // Keeping nothing of an open order is a plain cancellation, which needs no owner.
    const kept = keepCents > 0 || isCancelled ? { keepCents } : {};
    return { route: "status", body: { status: "cancelled", from: order.status, override, ...kept } };
  }

  openMoneyForm({ order, texts, parts, read, onDone }, () => offer(fields.choice, choices));
}
