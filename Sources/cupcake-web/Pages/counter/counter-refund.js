// Refunds chosen items or an amount of a delivered order, which is a credit, or gives back money that was paid.
import {
  fields, heldCents, methodChoices, offer, openMoneyForm, owedCents, readCents, readChoice, refreshOutcome,
} from "./counter-money-form.js";
import { lastMethod, readPayment } from "./counter-payment.js";
import { amount, fieldFault, plainAmount } from "./counter-shop.js";
import { itemName, itemToppings } from "../shared/order-text.js";
import { approved, may } from "../shared/staff.js";
import { $, attempt, copyOf, fill } from "../shared/view.js";

/** @typedef {import("./counter-money-form.js").Order} Order */

/** @param {Order} order */
const isCreditable = (order) => order.status === "delivered" && order.costCents > 0;

/**
 * Names the button that opens the form, or returns "" if the order has nothing to refund or to credit.
 * @param {Order} order
 */
export const refundLabel = (order) => (heldCents(order) > 0 ? "Refund" : isCreditable(order) ? "Credit" : "");

/**
 * How many of each item, and whether the fee for delivery, can still be credited.
 * @param {Order} order
 */
function creditable({ creditable: left, items, totals }) {
  return left ?? { quantities: items.map((item) => item.quantity), delivery: totals.deliveryCents > 0 };
}

/** @param {Order} order */
function showItems(order) {
  const { quantities } = creditable(order);
  const lines = order.items.map((item, index) => {
    const line = copyOf("#credit-item");
    const detail = [itemToppings(/** @type {any} */ (item)), `up to ${quantities[index]}`].filter(Boolean).join(" · ");
    fill(line, { name: itemName(/** @type {any} */ (item)), left: detail });
    Object.assign($("input", line), { id: `credit-item${index}`, name: `item${index}` });
    $("label", line).htmlFor = `credit-item${index}`;
    return line;
  });
  $("#credit-items").replaceChildren(...lines.filter((_, index) => quantities[index] > 0));
}

/** @param {Order} order */
function readItems(order) {
  const all = order.items.map((_, index) => {
    const text = fields[`item${index}`]?.value.trim() ?? "";
    if (!/^\d{0,6}$/.test(text)) throw fieldFault(`item${index}`, "must be a whole number");
    return { index, quantity: Number(text) };
  });
  const items = all.filter((item) => item.quantity > 0);
  const delivery = fields.delivery.checked;
  if (items.length === 0 && !delivery) throw new Error("say how many of an item come off");
  return { items, delivery };
}

/** @param {Order} order */
function detailText(order) {
  /** @param {number} cents */
  const text = (cents) => amount(cents, order.currency);
  const state = `It costs ${text(order.costCents)}, and ${text(heldCents(order))} has been paid.`;
  if (owedCents(order) > 0) return `${state} The shop owes ${text(owedCents(order))}.`;
  if (order.status === "delivered") return state;
  return `${state} To lower its cost, first use ${order.status === "cancelled" ? "Change what is kept" : "Amend"}.`;
}

/** @param {Order} order */
export function openRefund(order) {
  const isPaid = heldCents(order) > 0;
  const isOverpaid = owedCents(order) > 0;
  const hasCard = Boolean(order.cardRefundableCents);
  const isToCard = () => hasCard && fields.method.value === "stripe";
  const choices = [
    ...(isCreditable(order) ? [["items", "Chosen items"], ["amount", "An amount off the order"]] : []),
    ...(isPaid ? [["money", isOverpaid ? "What the shop owes" : "Money only, and the cost stays"]] : []),
  ];
  const label = refundLabel(order);
  const texts = {
    title: `${label} for order ${order.number}`,
    detail: detailText(order),
    action: `Record ${label.toLowerCase()}`,
    choice: `What to ${label.toLowerCase()}`,
  };

  function parts() {
    const common = [...(choices.length > 1 ? ["choice"] : []), ...(isPaid ? ["method"] : [])];
    if (fields.choice.value === "money") return [...common, "cents", ...(isToCard() ? [] : ["reference"])];
    if (fields.choice.value === "amount") return [...common, "cents", "reason"];
    return [...common, "items", "reason", ...(creditable(order).delivery ? ["delivery"] : [])];
  }

  /** @returns {import("./counter-money-form.js").Change} */
  function read() {
    const choice = readChoice("choice");
    if (choice === "money") {
      return { route: "refunds", body: { ...readPayment(order), ...(isToCard() && { reference: undefined }) } };
    }
    const what = choice === "items" ? readItems(order) : { cents: readCents(order) };
    const reason = fields.reason.value.trim() || undefined;
    return { route: "credits", body: { ...what, reason, refundMethod: isPaid ? fields.method.value : undefined } };
  }

  openMoneyForm({ order, texts, parts, read }, () => {
    offer(fields.choice, choices, isOverpaid ? "money" : choices[0][0]);
    const recorded = methodChoices(order).filter(([method]) => !hasCard || method !== "stripe");
    if (hasCard) offer(fields.method, [["stripe", "Back to the card that paid online"], ...recorded], "stripe");
    else offer(fields.method, recorded, lastMethod(order));
    showItems(order);
    // Only what the shop already owes is ever filled in, and it does not carry over to a credit.
    if (isOverpaid) fields.cents.value = plainAmount(owedCents(order), order.currency);
  });
  // The form can show no figures until an owner has approved it.
  if (!may("refund")) attempt(() => approved("refund").then(refreshOutcome));
}

fields.choice.addEventListener("change", () => (fields.cents.value = ""));
