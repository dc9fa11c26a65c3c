// Finds a customer's last order from the order editor, so that it can be ordered again.
import { coalesced } from "../shared/api.js";
import { texts } from "./counter-describe.js";
import { fetchByNumber, fetchOrders } from "./counter-orders.js";
import { addressFields } from "../shared/order-text.js";
import { $, bind, fill, sentence, showList } from "../shared/view.js";

/** @typedef {Record<string, any> & {number: number, items: Record<string, any>[]}} Order */

const mostShown = 4;
const mostFetched = 200;
const root = $("#regulars");
const input = $("#find-regular");
/** @type {(fields: object) => void} */
let fillIn;
let typingTimer = 0;

/**
 * The fields that say who the customer is, and what they must not eat.
 * @param {Order} order
 */
function customerOf(order) {
  const { name, phone, email, allergies, handover } = order;
  const address = handover === "delivery" ? addressFields.map((field) => [field, order[field]]) : [];
  return { name, phone, email, allergies, handover, ...Object.fromEntries(address), zip: order.displayZip };
}

/**
 * The fields of a new order like this one. Its day, notes, messages and discount were for one occasion only.
 * @param {Order} order
 */
export function repeatOf(order) {
  return { ...customerOf(order), items: order.items.map((item) => ({ ...item, message: undefined })) };
}

/** @param {Order[]} orders Newest first. */
function lastOfEachCustomer(orders) {
  /** @type {Map<string, Order>} */
  const last = new Map();
  for (const order of orders.filter(({ name, erased }) => name && !erased)) {
    const customer = `${order.name.toLowerCase()} ${order.phone?.replace(/\D/g, "").slice(-7) ?? order.email}`;
    if (!last.has(customer)) last.set(customer, order);
  }
  return [...last.values()];
}

/**
 * @param {Order[]} orders
 * @param {string} rest
 */
function show(orders, rest) {
  showList($("ol", root), orders, {
    template: "#regular",
    key: (/** @type {Order} */ order) => order.number,
    update(/** @type {any} */ row, /** @type {Order} */ order) {
      const { number, name, phone, when, cakes } = texts(order);
      fill(row, { name, phone, last: `${cakes} · ${number}, ${when}` });
      bind($(".again", row), `Order again: ${name}`, () => choose(repeatOf(order)));
      bind($(".details-only", row), `Details only: ${name}`, () => choose(customerOf(order)));
    },
  });
  fill(root, { rest });
}

/** @param {object} fields */
function choose(fields) {
  input.value = "";
  show([], "");
  fillIn(fields);
}

const find = coalesced(async () => {
  const text = input.value.trim();
  if (text.length < 2) return show([], "");
  try {
    const [numbered, { orders, isCut }] = await Promise.all([
      fetchByNumber(text),
      fetchOrders({ search: text, newestFirst: true }, mostFetched),
    ]);
    if (text !== input.value.trim()) return;
    const found = lastOfEachCustomer([...numbered, ...orders]);
    const more = isCut || found.length > mostShown ? "Others match too. Type more." : "";
    show(found.slice(0, mostShown), found.length > 0 ? more : "No earlier order matches.");
  } catch (error) {
    show([], sentence(/** @type {Error} */ (error).message));
  }
});

/** @param {((fields: object) => void) | null} onChosen Null hides the search. */
export function offerRegulars(onChosen) {
  root.hidden = !onChosen;
  show([], "");
  if (onChosen) fillIn = onChosen;
}

input.addEventListener("input", () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(find, 200);
});
// Enter would otherwise place the order.
input.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  if (event.key === "Enter") event.preventDefault();
});
