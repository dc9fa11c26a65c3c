// Stands between an order that is not paid for and its handover: it takes the money, or lets the order go unpaid.
import { path, randomKey } from "../shared/api.js";
import { hasDeposit, texts } from "./counter-describe.js";
import { amount, request } from "./counter-shop.js";
import { makeTender } from "./counter-tender.js";
import { may } from "../shared/staff.js";
import { $, bind, fill, sentence } from "../shared/view.js";

/**
 * @typedef {import("./counter-money-form.js").Order & {paidCents: number}} Order
 * @typedef {{order: Order, changeCents: number}} Outcome The order is to be handed over, and this change given.
 *
 * @typedef {object} Question
 * @property {Order} order
 * @property {string} key It serves every try, so that a retry never records the money twice.
 * @property {(outcome: Outcome | null) => void} answer
 */

const dialog = $("#handover-dialog");
const showDue = makeTender($(".tender-place", dialog), pay);
/** @type {Question} */
let question;

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  dialog.ariaBusy = isBusy ? "true" : null;
  for (const button of dialog.querySelectorAll(".actions button")) button.disabled = isBusy;
  showDue(isBusy ? null : { cents: question.order.balanceCents, currency: question.order.currency });
}

/** @param {string} problem */
function show(problem) {
  const { order } = question;
  const { number, name, cakes, clash, staffNote } = texts(order);
  const deposit = hasDeposit(order) && `A deposit of ${amount(order.paidCents, order.currency)} has been paid.`;
  const advice = !may("takePayments") && "Ask somebody at the counter to take the money.";
  const detail = [`${number} ${name}: ${cakes}.`, deposit, advice].filter(Boolean).join(" ");
  fill(dialog, { title: `${amount(order.balanceCents, order.currency)} to pay`, detail, clash, staffNote });
  $(".problem", dialog).textContent = problem;
  setBusy(false);
}

/** @param {Outcome} outcome */
function finish(outcome) {
  question.answer(outcome);
  dialog.close();
}

/** @param {import("./counter-tender.js").Tendered} tendered */
async function pay({ method, changeCents }) {
  const { order: before, key } = question;
  const options = { body: { cents: before.balanceCents, method }, headers: { "Idempotency-Key": key } };
  setBusy(true);
  try {
    const { order } = await request("POST", path`/api/orders/${before.number}/payments`, options);
    if (order.balanceCents <= 0) return finish({ order, changeCents });
    Object.assign(question, { order, key: randomKey() });
    show(`${amount(before.balanceCents, order.currency)} is recorded, but the order has changed and more is due.`);
  } catch (error) {
    show(sentence(/** @type {Error} */ (error).message));
  }
}

/**
 * Resolves to null if the person goes back, and the order is not to be handed over.
 * @param {Order} order
 * @returns {Promise<Outcome | null>}
 */
export function askForMoney(order) {
  return new Promise((answer) => {
    question = { order, key: randomKey(), answer };
    show("");
    dialog.showModal();
  });
}

bind($("#hand-over-unpaid"), "Hand over unpaid", () => finish({ order: question.order, changeCents: 0 }));
dialog.addEventListener("cancel", (/** @type {Event} */ event) => dialog.ariaBusy && event.preventDefault());
dialog.addEventListener("close", () => dialog.open || question.answer(null));
