// Puts an order into words, for the board, the lists, the order's dialog and the print-outs.
import { cardMarks } from "./counter-cards.js";
import { amount, state } from "./counter-shop.js";
import { addressText, allergensText, clashTexts, isOpen, itemName, itemToppings, lines } from "../shared/order-text.js";
import { $, capitalized, count, day, fill, showRows } from "../shared/view.js";

export function statusName(status, handover) {
  const delivered = handover === "pickup" ? "Collected" : "Delivered";
  return { accepted: "To bake", preparing: "Baking", ready: "Ready", delivered, cancelled: "Cancelled" }[status];
}

const fieldNames = {
  dueDate: "day", streetAddress: "street", zip: "postal code", type: "flavor", note: "customer’s note",
  staffNote: "staff note",
};

export const fieldName = (field) => fieldNames[field] ?? field;

/** Names the fields that an amendment changed. */
export const changedFields = ({ changed = [] }) => changed.map(fieldName).join(", ");

/** Names who made an event or an entry of the books, and the owner who approved it. */
export function author({ by, byCustomer, approvedBy = "" }) {
  if (byCustomer) return "the customer";
  return approvedBy ? `${by}, approved by ${approvedBy}` : by;
}

/** Counts cupcakes apart from products and custom items, as in "12 cakes and 2 other items". */
export function countText(cakes, others) {
  if (others === 0) return count(cakes, "cake");
  return cakes === 0 ? count(others, "item") : `${count(cakes, "cake")} and ${count(others, "other item")}`;
}

export function itemCountText(items) {
  const sum = (some) => some.reduce((total, item) => total + item.quantity, 0);
  return countText(sum(items.filter((item) => item.flavor)), sum(items.filter((item) => !item.flavor)));
}

/** An empty list means only that the shop has listed nothing, so it must not read as "none". */
const containsText = (item) => allergensText(item) || "Allergens not listed: please ask";

/** Joins texts such as "Pistachio contains nuts" into one warning. */
export const clashWarning = (parts) => (parts.length > 0 ? `CLASH: ${parts.join("; ")}` : "");

/** Whether a part of the order has been paid ahead of its handover. */
export const hasDeposit = (order) => isOpen(order) && order.paidCents > 0 && order.balanceCents > 0;

/** Returns the order's texts by slot name. */
export function texts(order) {
  const name = order.erased ? "Erased" : order.name || (order.walkIn ? "Walk-in" : "");
  const address = addressText(order, state.shop);
  const year = order.dueDate.slice(0, 4);
  const due = [day(order.dueDate, "short"), !state.today.startsWith(year) && year, order.slot];
  return {
    number: `#${order.number}`,
    name,
    when: `${order.walkIn ? "Sold" : capitalized(order.handover)} ${due.filter(Boolean).join(", ")}`,
    cakes: order.items.map((item) => `${item.quantity} ${itemName(item)}`).join(", "),
    allergies: order.allergies && `Allergies: ${order.allergies}`,
    clash: clashWarning(clashTexts(order)),
    note: order.note && `Customer’s note: ${order.note}`,
    staffNote: order.staffNote && `Staff note: ${order.staffNote}`,
    phone: order.phone,
    address,
    customer: lines(name, address, order.phone, order.email),
    total: amount(order.costCents, order.currency),
  };
}

/** Returns what must be noticed about the order, as pairs of a class name and a text. */
function marks(order) {
  const balance = amount(Math.abs(order.balanceCents), order.currency);
  const toRefund = -order.balanceCents - (order.pendingRefundCents ?? 0);
  return [
    [order.status, !order.awaitingPayment && statusName(order.status, order.handover)],
    ...cardMarks(order),
    ["late", isOpen(order) && order.dueDate < state.today && `Late: ${day(order.dueDate, "short")}`],
    ["held", order.held && "Held"],
    ["changed", order.revision > 1 && "Changed"],
    ["credited", order.creditedCents > 0 && `Credited ${amount(order.creditedCents, order.currency)}`],
    ["credited", order.keptCents > 0 && `Kept ${amount(order.keptCents, order.currency)}`],
    ["paid", hasDeposit(order) && `Deposit ${amount(order.paidCents, order.currency)}`],
    ["unpaid", order.balanceCents > 0 && `${hasDeposit(order) ? "To pay" : "Unpaid"} ${balance}`],
    ["unpaid", toRefund > 0 && `Refund ${amount(toRefund, order.currency)}`],
    ["paid", order.balanceCents === 0 && order.paidCents > 0 && "Paid"],
  ].filter(([, text]) => text);
}

const billClasses = { total: "sum", balance: "sum", includedTax: "muted" };

/** Fills in whichever of the order's texts, marks, cakes and bill the element has a place for. */
export function showOrder(element, order, otherTexts = {}) {
  const showPart = (selector, ...rest) => $(selector, element) && showRows($(selector, element), ...rest);
  showPart(".marks", marks(order), "#mark", (mark, [className, textContent]) => {
    Object.assign(mark, { className, textContent });
  });
  showPart(".cakes", order.items, "#cakes-line", (line, item) => {
    fill(line, {
      quantity: item.quantity,
      item: itemName(item),
      extras: itemToppings(item),
      message: item.message && `“${item.message}”`,
      contains: containsText(item),
    });
  });
  showPart(".bill", order.bill, "#bill-line", (line, row) => {
    const notes = row.kind === "balance" && row.notes ? lines(...row.notes) : "";
    fill(line, { label: row.label, amount: row.amount, notes }).className = billClasses[row.kind] ?? "";
  });
  return fill(element, { ...texts(order), ...otherTexts });
}
