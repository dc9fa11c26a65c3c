// Helpers for the pages that show a customer's order.
import { $, day, fill, showRows, stored } from "../shared/view.js";

export const lastOrder = stored("localStorage", "lastOrder");

/** Whether whoever has the order's link may still change its name, address, allergies and note. */
export const holderMayChangeDetails = (order) => order.status === "accepted" && (!order.staffOnly || order.totalFixed);

/** Whether they may also change what it has and when it is due. A paid order must keep its total, and cannot be
 * cancelled. */
export const holderMayChange = (order) => holderMayChangeDetails(order) && !order.tooLateToChange;

/** Shows the shop's terms and privacy notice, where it has them. */
export function showPolicies(root, { terms, privacyNotice }) {
  fill(root, { terms, privacyNotice });
  $(".terms", root).hidden = !terms;
  $(".privacy", root).hidden = !privacyNotice;
}

/** Says when an order or a quote is due, such as "Monday, January 7, from 10:30". */
export const dueText = ({ dueDate, slot }, length) => day(dueDate, length) + (slot ? `, from\u00a0${slot}` : "");

/** Shows the rows of a bill that are of one kind in a description list. */
export function showBillRows(list, bill, kind) {
  const rows = bill.filter((row) => row.kind === kind);
  showRows(list, rows, "#bill-line", (line, { label, amount, notes = [] }) => {
    fill(line, { label, amount, notes: notes.join("\n") });
  });
}

/** Shows the price of an order or a quote, row by row, in the gateway's words. */
export function showBill(root, bill) {
  showBillRows($(".bill", root), bill, "charge");
  showBillRows($(".included-taxes", root), bill, "includedTax");
  fill(root, { total: bill.find((row) => row.kind === "total").amount });
}
