// Records a payment or a refund. No card is charged.
import { path, randomKey } from "../shared/api.js";
import { asOwnChange } from "./counter-feed.js";
import { onSubmit, setChoices } from "./counter-forms.js";
import { amount, fieldFault, parseAmount, plainAmount, request } from "./counter-shop.js";
import { $, capitalized, fill, showRefusal, toast } from "../shared/view.js";

const form = $("#payment-form");
const methods = ["cash", "card", "transfer", "voucher", "other"].map((method) => [method, capitalized(method)]);
/** The order as it was when the dialog opened. One key serves all tries, so a retry never records the money twice. */
let current;

function open(order, isRefund, cents, texts) {
  current = { order, isRefund, headers: { "Idempotency-Key": randomKey() } };
  form.reset();
  showRefusal(form, null);
  fill(form, { ...texts, currency: order.currency });
  form.elements.cents.value = plainAmount(cents, order.currency);
  setChoices(form.elements.method, methods, order.payments?.at(-1).method ?? "cash");
  $("#discount-offer").hidden = !isRefund || order.status === "cancelled";
  form.elements.isDiscount.checked = !$("#discount-offer").hidden;
  $("#payment-dialog").showModal();
  form.elements.cents.select();
}

export function openPayment(order) {
  const detail = `${amount(order.balanceCents, order.currency)} is still to pay.`;
  const title = `Payment for order ${order.number}`;
  open(order, false, order.balanceCents, { title, detail, action: "Record payment" });
}

export function openRefund(order) {
  const cents = order.balanceCents < 0 ? -order.balanceCents : order.paidCents;
  const detail = `${amount(order.paidCents, order.currency)} has been paid.`;
  open(order, true, cents, { title: `Refund for order ${order.number}`, detail, action: "Record refund" });
}

function setDiscount({ number, revision }, cents, { query = "", headers } = {}) {
  const body = { revision, changes: { discount: { cents } } };
  return request("PATCH", path`/api/orders/${number}` + query, { body, headers });
}

/**
 * Returns the smallest discount that lowers the order's total by `cents`, or all that its items cost if none does.
 * Tax that is added on top falls with the discount, so the daemon is asked what each candidate would come to.
 */
async function discountThatSaves(order, cents) {
  const { discountCents, itemsCents, taxIncluded, taxCents } = order.totals;
  let [low, high] = [discountCents, Math.min(discountCents + cents, itemsCents)];
  while (!taxIncluded && taxCents > 0 && low < high) {
    const middle = Math.floor((low + high) / 2);
    const preview = await setDiscount(order, middle, { query: "?preview=true" });
    if (preview.order.totalCents <= order.totalCents - cents) high = middle;
    else low = middle + 1;
  }
  return high;
}

/** Takes a refund off the order's total, but for any part that the customer had overpaid. */
async function takeOff(cents) {
  const { order, headers } = current;
  const owedAgain = cents + Math.min(order.balanceCents, 0);
  if (owedAgain <= 0) return;
  try {
    current.discount ??= await discountThatSaves(order, owedAgain);
    const { order: changed } = await asOwnChange(setDiscount(order, current.discount, { headers }));
    const rest = owedAgain - (order.totalCents - changed.totalCents);
    if (rest > 0) toast(`A discount cannot cover delivery, so ${amount(rest, order.currency)} is still to pay.`);
  } catch (error) {
    const advice = error.retryable ? "" : ". Go back, and set the discount with Amend";
    throw new Error(`the refund is recorded, but the discount is not: ${error.message}${advice}`);
  }
}

onSubmit(form, async () => {
  const { order, isRefund, headers } = current;
  const { method, reference, isDiscount } = form.elements;
  const cents = parseAmount(form.elements.cents.value, order.currency, "cents");
  if (cents === 0) throw fieldFault("cents", "must be more than nothing");
  const body = { cents, method: method.value, reference: reference.value.trim() || undefined };
  await request("POST", path`/api/orders/${order.number}/${isRefund ? "refunds" : "payments"}`, { body, headers });
  if (isDiscount.checked) await takeOff(cents);
  $("#payment-dialog").close();
});
