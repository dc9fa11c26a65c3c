// What the counter says and does about cards that are taken online.
import { amount, moment, state } from "./counter-shop.js";
import { $, fill, toast } from "../shared/view.js";

/**
 * @typedef {{kind: string, state: string, cents: number, problem?: string}} Transfer
 *
 * @typedef {object} Order
 * @property {string} id
 * @property {string} currency
 * @property {number} paidCents
 * @property {number} balanceCents
 * @property {boolean} [awaitingPayment]
 * @property {number} [prepayCents]
 * @property {string} [payBy]
 * @property {boolean} [holdEnded]
 * @property {number} [pendingRefundCents]
 * @property {Transfer[]} [cards]
 */

/**
 * Returns pairs of a class name and a text, which is false where it does not apply.
 * @param {Order} order
 */
export function cardMarks({ awaitingPayment, holdEnded, pendingRefundCents = 0, balanceCents, currency, cards = [] }) {
  const lastRefund = cards.filter(({ kind }) => kind === "refund").at(-1);
  const disputes = cards.filter(({ kind }) => kind === "dispute").map((dispute) => dispute.state);
  return [
    ["held", awaitingPayment && "Awaiting payment"],
    ["credited", holdEnded && "Not paid in time"],
    ["credited", pendingRefundCents > 0 && `Refunding ${amount(pendingRefundCents, currency)}`],
    ["unpaid", lastRefund?.state === "failed" && balanceCents < 0 && "Refund failed"],
    ["unpaid", disputes.includes("pending") && "Disputed"],
    ["unpaid", disputes.includes("succeeded") && "Dispute lost"],
  ];
}

/**
 * Words an event of the kind `order.card`.
 * @param {Transfer} transfer
 * @param {string} currency
 */
export function cardEventText({ kind, state: outcome, cents, problem }, currency) {
  const money = amount(cents, currency);
  /** @type {Record<string, string>} */
  const texts = {
    "refund pending": `Refund of ${money} to the card is pending`,
    "refund failed": `Refund of ${money} to the card failed${problem ? `: ${problem}` : ""}`,
    "dispute pending": `The card’s holder disputed ${money}`,
    "dispute succeeded": `Lost a dispute over ${money}`,
    "dispute failed": `A dispute over ${money} ended, and the shop keeps it`,
  };
  return texts[`${kind} ${outcome}`];
}

/** The open order's own page. Unlike a page of Stripe's, it stays right when the order changes. */
let link = "";

/**
 * Shows the order's hold, and offers the link at which its customer can pay.
 * @param {Order} order
 */
export function showCardPayment({ id, prepayCents = 0, paidCents, balanceCents, currency, payBy }) {
  const due = amount(prepayCents - paidCents, currency);
  fill($("#order-dialog"), { hold: payBy && `Not confirmed until ${due} is paid. Held until ${moment(payBy)}.` });
  link = `${location.origin}/order#${id}`;
  const canPay = balanceCents > 0 && Boolean(/** @type {any} */ (state.shop).cards);
  $("#pay-link-button").hidden = !canPay;
  if (!canPay || $("#pay-link").value !== link) $("#pay-link-field").hidden = true;
}

$("#pay-link-button").addEventListener("click", async () => {
  $("#pay-link-field").hidden = false;
  Object.assign($("#pay-link"), { value: link }).select();
  // Browsers offer the clipboard only over TLS. Elsewhere the link is copied by hand.
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  if (isCopied) toast("Link copied. Whoever has it can see the order and pay for it.");
});
