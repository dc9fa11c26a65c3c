// The tiles from which a walk-in's items are picked, and the questions that a product's options ask.
import { addToBasket } from "./counter-basket.js";
import { everythingOnOffer, menu } from "./counter-menu.js";
import { amount } from "./counter-shop.js";
import { allergensText } from "../shared/order-text.js";
import { $, fill, showList, showRows } from "../shared/view.js";

/** @typedef {import("./counter-menu.js").Listing} Listing */
/** @typedef {import("./counter-menu.js").Choice} Choice */

const dialog = $("#choice-dialog");

/**
 * @param {any} tile
 * @param {{name: string, price: string, allergens: string[]}} texts
 * @param {() => void} onTap
 */
function showTile(tile, { name, price, allergens }, onTap) {
  fill(tile, { name, price, contains: allergensText({ allergens }) });
  // Unlike other buttons, a tile counts each tap of a quick series.
  Object.assign($("button", tile), { onclick: onTap });
}

/**
 * Asks for the product's next choice, or adds it to the basket once it has them all.
 * @param {Listing} product
 * @param {Record<string, string>} choices
 */
function choose(product, choices) {
  const option = product.options?.[Object.keys(choices).length];
  if (!option) {
    dialog.close();
    return addToBasket({ product: product.name, choices });
  }
  fill(dialog, { title: `${product.name}: ${option.name}` });
  showRows($("#choices"), option.choices, "#tile", (/** @type {HTMLElement} */ tile, /** @type {Choice} */ choice) => {
    const price = choice.cents > 0 ? `+ ${amount(choice.cents, menu().currency)}` : "";
    showTile(tile, { ...choice, price }, () => choose(product, { ...choices, [option.name]: choice.name }));
  });
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {Listing} listing
 * @param {number | undefined} left
 */
function priceText({ cents, cakeCents = 0, surchargeCents = 0, options = [] }, left) {
  if (left === 0) return "Sold out";
  const canRise = options.some((option) => option.choices.some((choice) => choice.cents > 0));
  const price = `${canRise ? "From " : ""}${amount(cents ?? cakeCents + surchargeCents, menu().currency)}`;
  return left === undefined ? price : `${price} · ${left} left`;
}

/** @param {Map<string, number>} left How many are left today, by name, of whatever has a limit or is sold out. */
export function showTiles(left) {
  showList($("#tiles"), everythingOnOffer(), {
    template: "#tile",
    key: (/** @type {Listing} */ listing) => listing.name,
    update(/** @type {any} */ tile, /** @type {Listing} */ listing) {
      const add = () => (listing.options ? choose(listing, {}) : addToBasket({ flavor: listing.name }));
      showTile(tile, { ...listing, price: priceText(listing, left.get(listing.name)) }, add);
      $("button", tile).disabled = left.get(listing.name) === 0;
    },
  });
}
