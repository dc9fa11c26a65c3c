// The form for everything that moves money. It shows the daemon's preview of the order before it changes anything.
import { coalesced, path, randomKey } from "../shared/api.js";
import { asOwnChange } from "./counter-feed.js";
import { onSubmit, whileTyping } from "./counter-forms.js";
import { fetchOrder } from "./counter-orders.js";
import { amount, fieldFault, parseAmount, request } from "./counter-shop.js";
import { $, capitalized, faultText, fill, sentence, showRefusal, showRows } from "../shared/view.js";

/**
 * @typedef {{cents: number, method: string, day: string, voided?: true, voids?: number, card?: string}} Payment
 *
 * @typedef {object} Order
 * @property {number} number
 * @property {string} status
 * @property {string} handover
 * @property {string} currency
 * @property {number} totalCents
 * @property {number} costCents
 * @property {number} balanceCents
 * @property {number} [keptCents]
 * @property {number} [pendingRefundCents]
 * @property {number} [cardRefundableCents]
 * @property {{quantity: number}[]} items
 * @property {{deliveryCents: number}} totals
 * @property {Payment[]} [payments]
 * @property {{cents: number, reason?: string}[]} [credits]
 * @property {{quantities: number[], delivery: boolean}} [creditable]
 *
 * @typedef {object} Change
 * @property {"payments" | "refunds" | "credits" | "voids" | "status"} route The last segment of its path.
 * @property {object} body
 *
 * @typedef {object} Task
 * @property {Order} order As it was when the form opened.
 * @property {{title: string, detail: string, action: string, choice?: string}} texts
 * @property {() => string[]} parts Names the `data-part` elements that are to show now.
 * @property {() => Change} read Throws a fault while the form is incomplete.
 * @property {(changed: Order) => unknown} [onDone]
 *
 * @typedef {object} Attempt
 * @property {Task} task
 * @property {string} key It serves every try, so that a retry never records the money twice.
 * @property {string} [shown] The figures that the form shows, as JSON.
 * @property {string} [unanswered] The change that was sent and got no answer, as JSON.
 */

const dialog = $("#money-dialog");
const form = $("#money-form");
/** The form's controls, by name. */
export const fields = form.elements;
const usualMethods = ["cash", "card", "transfer", "voucher", "other"];
/** @type {Attempt} */
let current;
let typingTimer = 0;

/**
 * What the shop holds of an order. Unlike `paidCents`, it covers an old order whose payment was never recorded.
 * @param {Order} order
 */
export const heldCents = (order) => order.costCents + owedCents(order);

/**
 * What the shop owes, besides what is on its way back to a card. It is negative when the customer owes.
 * @param {Order} order
 */
export const owedCents = (order) => -order.balanceCents - (order.pendingRefundCents ?? 0);

/** @param {Payment} payment */
export const isStanding = (payment) => !payment.voided && payment.voids === undefined;

/**
 * Gives a menu its choices. Unless one of them is `chosen`, it starts at a line that asks for a choice.
 * @param {HTMLSelectElement} select
 * @param {string[][]} choices Each is a value and a text.
 * @param {string} chosen
 */
export function offer(select, choices, chosen = "") {
  const all = chosen ? choices : [["", "Choose…"], ...choices];
  select.replaceChildren(...all.map(([value, text]) => new Option(text, value)));
  select.value = chosen;
}

/**
 * The usual methods of payment, and any other that the order has had, as choices.
 * @param {Order} order
 */
export function methodChoices({ payments = [] }) {
  const methods = new Set([...usualMethods, ...payments.filter(({ card }) => !card).map(({ method }) => method)]);
  return [...methods].map((method) => [method, capitalized(method)]);
}

/**
 * @param {"choice" | "method"} name
 * @returns {string}
 */
export function readChoice(name) {
  if (!fields[name].value) throw fieldFault(name, "must be chosen");
  return fields[name].value;
}

/** @param {Order} order */
export function readCents(order) {
  const cents = parseAmount(fields.cents.value, order.currency, "cents");
  if (cents === 0) throw fieldFault("cents", "must be more than nothing");
  return cents;
}

/**
 * @param {Order} order
 * @param {Change} change
 * @param {string} key
 */
function send({ number }, { route, body }, key) {
  const url = path`/api/orders/${number}/${route}`;
  if (route === "status") return asOwnChange(request("PUT", url, { body }));
  return request("POST", url, { body, headers: { "Idempotency-Key": key } });
}

/**
 * Asks the daemon what the change would leave, and returns that as labels with amounts.
 * @param {Order} order
 * @param {Change} change
 * @param {object} [options] For the request.
 */
async function preview(order, change, options) {
  const method = change.route === "status" ? "PUT" : "POST";
  const url = path`/api/orders/${order.number}/${change.route}?preview=true`;
  /** @type {{order: Order}} */
  const { order: after } = await request(method, url, { body: change.body, ...options });
  /** @type {[string, number][]} */
  const rows = [];
  if (change.route === "credits") {
    // The order is read again, so that a refund that somebody else has just made is not taken for this one.
    const { payments = [], pendingRefundCents = 0 } = await fetchOrder(order.number);
    const refund = after.payments?.[payments.length];
    rows.push(["Comes off the order", after.credits?.at(-1)?.cents ?? 0]);
    const toCard = (after.pendingRefundCents ?? 0) - pendingRefundCents;
    if (toCard > 0) rows.push(["Goes back to the card", toCard]);
    else rows.push(refund ? [`Give back by ${refund.method}`, -refund.cents] : ["Give back", 0]);
  }
  rows.push(["The order then costs", after.costCents]);
  rows.push([`The ${owedCents(after) > 0 ? "shop" : "customer"} then owes`, Math.abs(owedCents(after))]);
  return rows.map(([label, cents]) => ({ label, amount: amount(cents, order.currency) }));
}

/**
 * @param {{label: string, amount: string}[]} rows
 * @param {string} hint Why there are none.
 */
function showOutcome(rows, hint = "") {
  showRows($("#outcome dl"), rows, "#bill-line", fill);
  fill(form, { hint });
  current.shown = JSON.stringify(rows);
}

/** @param {{message: string, fields?: {field: string, code: string, message: string, isSentence: boolean}[]}} error */
function hintFor({ message, fields: [fault] = [] }) {
  const label = fault && fields[fault.field]?.labels[0].firstChild.textContent.trim();
  return label ? faultText(label, fault) : sentence(message);
}

/**
 * Moves the daemon's faults to the fields that the form has for them.
 * @param {any} error
 * @param {Change} change
 */
function placeFaults(error, { body }) {
  const { items = [] } = /** @type {{items?: {index: number}[]}} */ (body);
  const names = new Map([["keepCents", "cents"], ["refundMethod", "method"]]);
  items.forEach(({ index }, place) => names.set(`items[${place}].quantity`, `item${index}`));
  for (const fault of error.fields ?? []) fault.field = names.get(fault.field) ?? fault.field;
  return Promise.reject(error);
}

export const refreshOutcome = coalesced(async () => {
  const own = current;
  try {
    const change = own.task.read();
    const rows = await preview(own.task.order, change, whileTyping).catch((error) => placeFaults(error, change));
    if (own === current) showOutcome(rows);
  } catch (error) {
    if (own === current) showOutcome([], hintFor(/** @type {Error} */ (error)));
  }
});

function showParts() {
  const parts = current.task.parts();
  for (const part of form.querySelectorAll("[data-part]")) part.hidden = !parts.includes(part.dataset.part);
}

/**
 * @param {Task} task
 * @param {() => void} prepare Sets the fields' first values, after the form has been cleared.
 */
export function openMoneyForm(task, prepare) {
  current = { task, key: randomKey() };
  form.reset();
  showRefusal(form, null);
  fill(form, { ...task.texts, currency: task.order.currency });
  prepare();
  showParts();
  showOutcome([]);
  dialog.showModal();
  if (document.activeElement === fields.cents) fields.cents.select();
  refreshOutcome();
}

/**
 * Throws unless the form already shows what the change would do now. A payment gives nothing away, and need not wait.
 * @param {Attempt} own
 * @param {Change} change
 */
async function checkOutcomeWasShown(own, change) {
  if (change.route === "payments") return;
  const { shown } = own;
  const rows = await preview(own.task.order, change);
  if (own !== current || !dialog.open) throw new Error("nothing was recorded");
  if (JSON.stringify(rows) === shown) return;
  showOutcome(rows);
  throw new Error(`nothing is recorded yet. Check the figures, and tap ${own.task.texts.action} again`);
}

onSubmit(form, async () => {
  const own = current;
  const change = own.task.read();
  try {
    // A retry is not previewed, since the first try may have been carried out.
    if (own.unanswered !== JSON.stringify(change)) await checkOutcomeWasShown(own, change);
    own.unanswered = JSON.stringify(change);
    const { order } = await send(own.task.order, change, own.key);
    if (own === current) dialog.close();
    own.task.onDone?.(order);
  } catch (error) {
    if (!(/** @type {{retryable?: boolean}} */ (error).retryable)) own.unanswered = undefined;
    await placeFaults(error, change);
  }
});

function followEdit() {
  showRefusal(form, null);
  showParts();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(refreshOutcome, 150);
}

form.addEventListener("input", followEdit);
// Software that picks from a menu for its user may send only this event.
for (const menu of [fields.choice, fields.method]) menu.addEventListener("change", followEdit);
