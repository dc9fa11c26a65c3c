// Paying by card from the order's page, and coming back to it from Stripe's.
import { call, path } from "../shared/api.js";
import { $, fill, money, sentence, stored } from "../shared/view.js";

/**
 * @typedef {object} Order
 * @property {string} id
 * @property {number} number
 * @property {string} status
 * @property {string} currency
 * @property {number} [cardRefundableCents]
 * @property {number} paidCents
 * @property {number} balanceCents
 * @property {boolean} [awaitingPayment]
 * @property {number} [prepayCents]
 * @property {string} [payBy]
 * @property {boolean} [holdEnded]
 */

const panel = $("#pay");
/** The ids of the last few orders that this browser has gone to pay for. Stripe is told only an order's number. */
const paying = stored("localStorage", "paying");
const mostRemembered = 5;
const numberPaidFor = new URLSearchParams(location.search).get("back");
/** @type {Order} */
let shown;
export const isBackFromStripe = numberPaidFor !== null;

/** @returns {string[]} */
const rememberedIds = () => (Array.isArray(paying.get()) ? paying.get() : []);

/** After a return from Stripe, puts the order's own link in the address bar. */
export function restoreLink() {
  const id = rememberedIds().find((known) => String(known).startsWith(`${numberPaidFor}-`));
  if (id) history.replaceState(null, "", `/order#${id}`);
}

/**
 * Resolves once the shop has asked Stripe, or has failed to. Coming back proves nothing by itself.
 * @param {string} id
 */
export const checkPayment = (id) => call("POST", path`/api/orders/${id}/checkout/refresh`).catch(() => {});

/**
 * Returns the headline and the explanation of an order that waits for payment or did so in vain, or else null.
 * @param {Order} order
 */
export function holdWording({ awaitingPayment, holdEnded, payBy = "" }) {
  if (holdEnded) return ["This order is cancelled", "It was not paid for in time. You are welcome to order again."];
  if (!awaitingPayment) return null;
  const until = new Date(payBy);
  const isToday = until.toDateString() === new Date().toDateString();
  const time = until.toLocaleString([], { dateStyle: isToday ? undefined : "long", timeStyle: "short" });
  const hold = until > new Date() ? `We are holding it for you until ${time}.` : `It was to be paid by ${time}.`;
  return ["Pay to confirm your order", `It is not confirmed yet. ${hold}`];
}

/**
 * Says how much of an order that is going ahead has been paid, if a card has paid any of it.
 * @param {Order} order
 * @param {number} decimals Of its currency.
 */
export function paidText({ status, cardRefundableCents, paidCents, balanceCents, currency }, decimals) {
  if (!cardRefundableCents || status === "cancelled" || paidCents <= 0) return "";
  if (balanceCents <= 0) return "Your order is paid in full.";
  return `You have paid ${money(paidCents, currency, decimals)} so far.`;
}

/** @param {boolean} isForAll */
async function goToStripe(isForAll) {
  const { id } = shown;
  if (panel.ariaBusy) return;
  panel.ariaBusy = "true";
  fill(panel, { payProblem: "" });
  try {
    const { url } = await call("POST", path`/api/orders/${id}/checkout?all=${isForAll}`, { timeoutMs: 60_000 });
    paying.set([id, ...rememberedIds().filter((other) => other !== id)].slice(0, mostRemembered));
    location.assign(url);
  } catch (error) {
    const { message, code, fields } = /** @type {import("../shared/api.js").Refusal & Record<string, any>} */ (error);
    const later = "cards cannot be taken just now; try again shortly, or ask the shop";
    fill(panel, { payProblem: sentence(code === "unavailable" ? later : (fields?.[0]?.message ?? message)) });
  }
  panel.ariaBusy = null;
}

/**
 * @param {Order} order
 * @param {number} decimals Of its currency.
 * @param {{cards?: string}} shop
 */
export function showPayButtons(order, decimals, shop) {
  shown = order;
  const { balanceCents, currency } = order;
  const depositCents = (order.prepayCents ?? Infinity) - order.paidCents;
  const hasChoice = depositCents < balanceCents;
  const balance = money(balanceCents, currency, decimals);
  panel.hidden = balanceCents <= 0 || !(shop.cards || order.awaitingPayment);
  fill(panel, {
    payDeposit: hasChoice ? `Pay the deposit of ${money(depositCents, currency, decimals)}` : "",
    payAll: hasChoice ? `Pay all ${balance}` : order.paidCents > 0 ? `Pay the rest, ${balance}` : `Pay ${balance} by card`,
  });
  $("#pay-all").classList.toggle("primary", !hasChoice);
}

$("#pay-deposit").addEventListener("click", () => goToStripe(false));
$("#pay-all").addEventListener("click", () => goToStripe(true));
