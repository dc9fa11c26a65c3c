// Helpers for the pages that show a customer's order.
import { $, day, fill, showRows, stored } from "../shared/view.js";

export const lastOrder = stored("localStorage", "lastOrder");

/** Whether whoever has the order's link may still change or cancel it. */
export const holderMayChange = (order) => order.status === "accepted" && !order.staffOnly;

/** Draws an item in its flavor's color. Without one, the style sheet knows the default flavors, and is else neutral. */
export function styleCupcake(picture, { flavor = "", extraFrosting, addSprinkles }, menu) {
  picture.dataset.flavor = flavor.toLowerCase();
  picture.style.setProperty("--icing", menu.flavors.find(({ name }) => name === flavor)?.color ?? "");
  picture.classList.toggle("frosted", Boolean(extraFrosting));
  picture.classList.toggle("sprinkled", Boolean(addSprinkles));
}

/** Draws a cupcake for each of the first few items. */
export function showPlate(plate, items, menu) {
  showRows(plate, items.slice(0, 4), "#plate-cupcake", (picture, item) => styleCupcake(picture, item, menu));
}

/** Says when an order or a quote is due, such as "Monday, January 7, from 10:30". */
export const dueText = ({ dueDate, slot }, length) => day(dueDate, length) + (slot ? `, from\u00a0${slot}` : "");

/** Shows the rows of a bill that are of one kind in a description list. */
export function showBillRows(list, bill, kind) {
  const rows = bill.filter((row) => row.kind === kind);
  showRows(list, rows, "#bill-line", (line, { label, amount }) => fill(line, { label, amount }));
}

/** Shows the price of an order or a quote, row by row, in the gateway's words. */
export function showBill(root, bill) {
  showBillRows($(".bill", root), bill, "charge");
  showBillRows($(".included-taxes", root), bill, "includedTax");
  fill(root, { total: bill.find((row) => row.kind === "total").amount });
}
