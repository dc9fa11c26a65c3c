// The items of a walk-in's sale, and the lines that show and change them.
import { menu } from "./counter-menu.js";
import { readToppings, showToppings } from "./counter-toppings.js";
import { itemName } from "../shared/order-text.js";
import { $, copyOf, fill } from "../shared/view.js";

/**
 * @typedef {{flavor?: string, product?: string, choices?: Record<string, string>}} Thing
 * @typedef {{thing: Thing, quantity: number, element: any}} Line
 */

const list = $("#basket");
/** @type {Line[]} */
let lines = [];

const announceChange = () => list.dispatchEvent(new Event("input"));

/** @param {Line} line */
function additions({ thing, element }) {
  if (thing.flavor) return readToppings($(".item-extras", element));
  return { message: $(".basket-message", element).value.trim() || undefined };
}

/** @param {Line} line */
const isPlain = ({ element }) => !$(":checked", element) && !$(".basket-message", element).value;

/**
 * @param {Line} line
 * @param {number} step
 */
function changeQuantity(line, step) {
  line.quantity += step;
  fill(line.element, { quantity: line.quantity });
  // Only the line that was last touched shows its unticked toppings, so that a long basket stays short.
  for (const { element } of lines) element.classList.toggle("current", element === line.element);
  if (line.quantity === 0) {
    lines = lines.filter((other) => other !== line);
    line.element.remove();
    $("#sale").focus({ preventScroll: true });
  }
  announceChange();
}

/** @param {Thing} thing */
function addLine(thing) {
  const title = itemName(/** @type {any} */ (thing));
  const element = fill(copyOf("#basket-line"), { title });
  const line = { thing, quantity: 0, element };
  if (thing.flavor) showToppings($(".item-extras", element), {});
  $(".item-extras", element).hidden = !thing.flavor;
  $(".basket-message", element).hidden = !menu().products.find(({ name }) => name === thing.product)?.messageLength;
  for (const [selector, word, step] of /** @type {const} */ ([[".fewer", "fewer", -1], [".more", "more", 1]])) {
    $(selector, element).ariaLabel = `One ${word} ${title}`;
    $(selector, element).addEventListener("click", () => changeQuantity(line, step));
  }
  list.append(element);
  lines.push(line);
  return line;
}

/** @param {Thing} thing */
export function addToBasket(thing) {
  const same = lines.find((line) => JSON.stringify(line.thing) === JSON.stringify(thing) && isPlain(line));
  const line = same ?? addLine(thing);
  changeQuantity(line, 1);
  // Only the list scrolls. The tiles must stay under a finger that is about to tap again.
  list.scrollTop = line.element.offsetTop - list.offsetTop;
}

export function clearBasket() {
  lines = [];
  list.replaceChildren();
  announceChange();
}

/** Returns the items as the daemon takes them. */
export const basketItems = () =>
  lines.map((line) => Object.assign({ quantity: line.quantity }, line.thing, additions(line)));
