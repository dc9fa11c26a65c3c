// Records a payment. No card is charged.
import { fields, isStanding, methodChoices, offer, openMoneyForm, readCents } from "./counter-money-form.js";
import { amount, plainAmount } from "./counter-shop.js";

/** The method of the order's last payment that staff recorded and that still stands, or else cash. */
export const lastMethod = ({ payments = [] }) =>
  payments.findLast((payment) => payment.cents > 0 && isStanding(payment) && !payment.card)?.method ?? "cash";

/** Reads the body of a payment, or of a refund that leaves the order's cost as it is. */
export function readPayment(order) {
  const reference = fields.reference.value.trim() || undefined;
  return { cents: readCents(order), method: fields.method.value, reference };
}

export function openPayment(order) {
  const task = {
    order,
    texts: {
      title: `Payment for order ${order.number}`,
      detail: `${amount(order.balanceCents, order.currency)} is still to pay.`,
      action: "Record payment",
    },
    parts: () => ["cents", "method", "reference"],
    read: () => ({ route: "payments", body: readPayment(order) }),
  };
  openMoneyForm(task, () => {
    fields.cents.value = plainAmount(order.balanceCents, order.currency);
    offer(fields.method, methodChoices(order), lastMethod(order));
  });
}
