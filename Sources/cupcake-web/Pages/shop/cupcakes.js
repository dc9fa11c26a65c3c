// Helpers for the pages that show a customer's order.
import { priceLines } from "../shared/order-text.js";
import { $, day, fill, money, showRows, stored } from "../shared/view.js";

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

/** Shows lines that each have a `label`, `cents` and perhaps a `detail` in a description list. */
export function showAmounts(list, lines, currency, decimals) {
  showRows(list, lines, "#bill-line", (line, { label, detail, cents }) => {
    fill(line, { label, detail, amount: money(cents, currency, decimals) });
  });
}

/** Shows the price of an order or a quote, line by line. */
export function showBill(root, order, decimals) {
  const { parts, includedTaxes } = priceLines(order);
  showAmounts($(".bill", root), parts, order.currency, decimals);
  showAmounts($(".included-taxes", root), includedTaxes, order.currency, decimals);
  fill(root, { total: money(order.totalCents, order.currency, decimals) });
}
