// What is on the menu, for the views that list it.
import { state } from "./counter-shop.js";

/**
 * @typedef {{name: string, cents: number, allergens: string[]}} Choice
 * @typedef {{name: string, choices: Choice[]}} ProductOption
 *
 * @typedef {object} Listing A flavor, which has `cakeCents`, or a product, which has `cents` and `options`.
 * @property {string} name
 * @property {string[]} allergens
 * @property {boolean} soldOut
 * @property {string[]} [soldOutDays]
 * @property {boolean} [retired]
 * @property {number} [position]
 * @property {number} [cakeCents]
 * @property {number} [surchargeCents]
 * @property {number} [cents]
 * @property {ProductOption[]} [options]
 * @property {number} [messageLength]
 *
 * @typedef {{currency: string, flavors: Listing[], products: Listing[], extras: Choice[]}} Menu
 */

/** @returns {Menu} */
export const menu = () => /** @type {any} */ (state.menu);

/** @param {Listing} listing */
const place = ({ position = Number.MAX_SAFE_INTEGER }) => position;

/**
 * Leaves out what is retired, and puts the rest in the order in which the shop shows it.
 * @param {Listing[]} listings
 */
export function onOffer(listings) {
  const offered = listings.filter((listing) => !listing.retired);
  offered.sort((a, b) => place(a) - place(b));
  return offered;
}

export const everythingOnOffer = () => [...onOffer(menu().flavors), ...onOffer(menu().products)];
