// The boxes to tick for what goes on a cupcake, in the order editor and in a walk-in's basket.
import { menu } from "./counter-menu.js";
import { $, copyOf, fill } from "../shared/view.js";

/** @typedef {{extraFrosting?: boolean, addSprinkles?: boolean, extras?: string[]}} Toppings */

/**
 * @param {string} name
 * @param {boolean | undefined} isChecked
 * @param {{topping: string} | {extra: string}} dataset
 */
function box(name, isChecked, dataset) {
  const label = fill(copyOf("#editor-extra"), { name });
  $("input", label).checked = Boolean(isChecked);
  Object.assign($("input", label).dataset, dataset);
  return label;
}

/**
 * @param {HTMLElement} place
 * @param {Toppings} item
 */
export function showToppings(place, { extraFrosting, addSprinkles, extras = [] }) {
  // An order keeps an extra that has since left the menu.
  const names = new Set([...menu().extras.map((extra) => extra.name), ...extras]);
  place.replaceChildren(
    box("Extra frosting", extraFrosting, { topping: "extraFrosting" }),
    box("Sprinkles", addSprinkles, { topping: "addSprinkles" }),
    ...[...names].map((extra) => box(extra, extras.includes(extra), { extra })),
  );
}

/**
 * @param {HTMLElement} place
 * @returns {Toppings}
 */
export function readToppings(place) {
  /** @param {string} topping */
  const has = (topping) => place.querySelector(`[data-topping="${topping}"]:checked`) !== null;
  const extras = Array.from(place.querySelectorAll("[data-extra]:checked"), (own) => own.getAttribute("data-extra"));
  return { extraFrosting: has("extraFrosting"), addSprinkles: has("addSprinkles"), extras: extras.map(String) };
}
