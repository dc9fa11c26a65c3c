// Lists an order's payments and refunds, and corrects one that was recorded by mistake.
import { hasDeposit } from "./counter-describe.js";
import { fields, isStanding, methodChoices, offer, openMoneyForm, readChoice } from "./counter-money-form.js";
import { amount } from "./counter-shop.js";
import { $, bind, capitalized, day, fill, showList } from "../shared/view.js";

/** @typedef {import("./counter-money-form.js").Order} Order */
/** @typedef {import("./counter-money-form.js").Payment & {index: number, noun: string, text: string}} Row */

/**
 * @param {Order} order
 * @param {Row} row
 */
function openVoid(order, { index, noun, text }) {
  const texts = {
    title: `Void this ${noun}?`,
    detail: `${capitalized(text)}. Void it only if the money never moved.`,
    action: `Void ${noun}`,
  };
  const body = { payment: index };
  openMoneyForm({ order, texts, parts: () => [], read: () => ({ route: "voids", body }) }, () => {});
}

/**
 * @param {Order} order
 * @param {Row} row
 */
function openMethodChange(order, { index, method, noun, text }) {
  const texts = {
    title: `Change the ${noun}’s method`,
    detail: `${capitalized(text)}. It is voided, and recorded again today by the right method.`,
    action: "Change method",
  };
  const body = () => ({ payment: index, method: readChoice("method") });
  openMoneyForm({ order, texts, parts: () => ["method"], read: () => ({ route: "voids", body: body() }) }, () => {
    offer(fields.method, methodChoices(order).filter(([other]) => other !== method));
  });
}

/** @param {Order} order */
export function showPayments(order) {
  const rows = (order.payments ?? []).map((payment, index) => {
    const noun = payment.cents < 0 ? "refund" : hasDeposit(order) ? "deposit" : "payment";
    const text = `${noun} of ${amount(Math.abs(payment.cents), order.currency)} by ${payment.method}`;
    return Object.assign({ index, noun, text }, payment);
  });
  const standing = rows.filter((row) => isStanding(row) && !row.card);
  $("#order-payments").hidden = standing.length === 0;
  showList($("#order-payments ul"), standing, {
    template: "#payment-line",
    key: (/** @type {Row} */ row) => row.index,
    update(/** @type {HTMLElement} */ line, /** @type {Row} */ row) {
      fill(line, { what: capitalized(row.text), day: day(row.day, "short") });
      bind(line.querySelector(".change-method"), `Change method: ${row.text}`, () => openMethodChange(order, row));
      bind(line.querySelector(".void"), `Void: ${row.text}`, () => openVoid(order, row));
    },
  });
}
