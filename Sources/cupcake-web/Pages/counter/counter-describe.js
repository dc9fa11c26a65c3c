// Puts an order into words, for the board, the lists, the order's dialog and the print-outs.
import { amount, state } from "./counter-shop.js";
import { addressText, isOpen, itemName, itemToppings, lines } from "../shared/order-text.js";
import { $, capitalized, day, fill, showRows } from "../shared/view.js";

export function statusName(status, handover) {
  const delivered = handover === "pickup" ? "Collected" : "Delivered";
  return { accepted: "To bake", preparing: "Baking", ready: "Ready", delivered, cancelled: "Cancelled" }[status];
}

const fieldNames = { dueDate: "day", streetAddress: "street", zip: "postal code", type: "flavor" };

export const fieldName = (field) => fieldNames[field] ?? field;

/** Names the fields that an amendment changed. */
export const changedFields = ({ changed = [] }) => changed.map(fieldName).join(", ");

/** Names who made an event or an entry of the books. */
export const author = ({ by, byCustomer }) => (byCustomer ? "the customer" : by);

/** Returns the order's texts by slot name. */
export function texts(order) {
  const name = order.erased ? "Erased" : order.name;
  const address = addressText(order, state.shop);
  const year = order.dueDate.slice(0, 4);
  const due = [day(order.dueDate, "short"), !state.today.startsWith(year) && year, order.slot];
  return {
    number: `#${order.number}`,
    name,
    when: `${capitalized(order.handover)} ${due.filter(Boolean).join(", ")}`,
    cakes: order.items.map((item) => `${item.quantity} ${itemName(item)}`).join(", "),
    allergies: order.allergies && `Allergies: ${order.allergies}`,
    note: order.note,
    phone: order.phone,
    address,
    customer: lines(name, address, order.phone, order.email),
    total: amount(order.costCents, order.currency),
  };
}

/** Returns what must be noticed about the order, as pairs of a class name and a text. */
function marks(order) {
  const balance = amount(Math.abs(order.balanceCents), order.currency);
  return [
    [order.status, statusName(order.status, order.handover)],
    ["late", isOpen(order) && order.dueDate < state.today && `Late: ${day(order.dueDate, "short")}`],
    ["held", order.held && "Held"],
    ["changed", order.revision > 1 && "Changed"],
    ["credited", order.creditedCents > 0 && `Credited ${amount(order.creditedCents, order.currency)}`],
    ["credited", order.keptCents > 0 && `Kept ${amount(order.keptCents, order.currency)}`],
    ["unpaid", order.balanceCents > 0 && `Unpaid ${balance}`],
    ["unpaid", order.balanceCents < 0 && `Refund ${balance}`],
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
    fill(line, { quantity: item.quantity, flavor: itemName(item), extras: itemToppings(item) });
  });
  showPart(".bill", order.bill, "#bill-line", (line, row) => {
    fill(line, { label: row.label, amount: row.amount }).className = billClasses[row.kind] ?? "";
  });
  return fill(element, { ...texts(order), ...otherTexts });
}
