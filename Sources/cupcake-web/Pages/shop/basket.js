// What the customer has chosen so far. The tiles, the box and the list of lines all show and edit this.
import { boxesFor } from "./boxes.js";
import { cakesIn, countOf, isItemOf, listingOf, mostOf, offer } from "./offer.js";

/**
 * @typedef {import("./offer.js").Item} Item
 * @typedef {import("./offer.js").Listing} Listing
 * @typedef {{key: number, item: Item}} Line
 */

/** The most of one thing that can be typed. The daemon says what the shop's own limit is. */
export const largestQuantity = 9999;

/** @type {Line[]} */
let lines = [];
let lastKey = 0;

/** Has a `change` event for each of the customer's edits. */
export const basketEvents = new EventTarget();
const changed = () => basketEvents.dispatchEvent(new Event("change"));

export const basketLines = () => lines;
export const basketItems = () => lines.map(({ item }) => item);

/**
 * Keeps only what can be ordered of an item, which may come from an order or from the browser's storage.
 * @param {Item} item
 * @returns {Item}
 */
function orderable({ flavor, product, quantity, extraFrosting, addSprinkles, extras, choices, message }) {
  quantity = Math.min(quantity, largestQuantity);
  if (product) return { product: String(product), quantity, choices: { ...choices }, message: String(message ?? "") };
  return {
    flavor: String(flavor),
    quantity,
    extraFrosting: Boolean(extraFrosting),
    addSprinkles: Boolean(addSprinkles),
    extras: Array.isArray(extras) ? extras.map(String) : [],
  };
}

/**
 * The same for items that differ only in their quantity.
 * @param {Item} item
 */
const kindOf = (item) => JSON.stringify(orderable({ ...item, quantity: 1 }));

/** @param {Item} item */
const newLine = (item) => ({ key: ++lastKey, item: orderable(item) });

/** @param {unknown} items Whatever in it is not an item is left out. */
export function writeBasket(items) {
  const given = Array.isArray(items) ? items : [];
  const usable = given.filter((item) => (item?.flavor || item?.product) && Number.isInteger(item.quantity));
  lines = usable.filter((item) => item.quantity > 0).map(newLine);
}

/**
 * Adds the item to a line that is just like it, or else as a new line.
 * @param {Item} item
 */
export function addItem(item) {
  const like = lines.find((line) => kindOf(line.item) === kindOf(item));
  if (like) return editLine(like, { quantity: like.item.quantity + item.quantity });
  lines.push(newLine(item));
  changed();
}

/**
 * Adds a line of one plain cake after this line, for the same flavor with other toppings.
 * @param {Line} line
 */
export function addLineLike(line) {
  const added = newLine({ flavor: line.item.flavor, quantity: 1 });
  lines.splice(lines.indexOf(line) + 1, 0, added);
  changed();
  return added;
}

/**
 * A quantity of 0 removes the line.
 * @param {Line} line
 * @param {Partial<Item>} changes
 */
export function editLine(line, changes) {
  line.item = orderable({ ...line.item, ...changes });
  lines = lines.filter(({ item }) => item.quantity > 0);
  changed();
}

/**
 * Changes how many of a flavor or a product the basket has, starting from its last line.
 * @param {Listing} listing One that the basket has.
 * @param {number} count
 */
export function setCount(listing, count) {
  let missing = count - countOf(listing, basketItems());
  for (let index = lines.length - 1; index >= 0; index--) {
    const line = lines[index];
    if (!isItemOf(line.item, listing)) continue;
    const step = Math.max(missing, -line.item.quantity);
    line.item = orderable({ ...line.item, quantity: line.item.quantity + step });
    missing -= step;
  }
  lines = lines.filter(({ item }) => item.quantity > 0);
  changed();
}

/**
 * Returns the sizes of the boxes that so many cakes are filling. A shop without boxes has one, as large as it needs.
 * @param {number} cakes
 */
export function boxesHolding(cakes) {
  const { minQuantity, boxSizes } = offer.menu;
  if (cakes === 0) return [];
  const places = Math.max(cakes, minQuantity);
  return boxSizes.length > 0 ? boxesFor(places, boxSizes) : [places];
}

export const basketBoxes = () => boxesHolding(cakesIn(basketItems()));

/** Returns how many more cakes would fill the boxes. */
export const emptyPlaces = () => basketBoxes().reduce((sum, size) => sum + size, 0) - cakesIn(basketItems());

/**
 * Returns the basket's items with so many cakes in all, shared evenly among its lines as far as the day's limits allow.
 * Returns null if they do not allow that many.
 * @param {number} cakes
 * @param {string} date
 */
export function filledTo(cakes, date) {
  const items = basketItems().map(orderable);
  for (let missing = cakes - cakesIn(items); missing > 0; missing--) {
    const open = items.filter((item) => {
      const listing = item.flavor && listingOf(item);
      return listing && countOf(listing, items) < mostOf(listing, date);
    });
    if (open.length === 0) return null;
    open.reduce((fewest, item) => (item.quantity < fewest.quantity ? item : fewest)).quantity += 1;
  }
  return items;
}

/** @param {Item[]} items One for each line, as `filledTo` gives them. */
export function replaceItems(items) {
  lines.forEach((line, index) => (line.item = items[index]));
  changed();
}
