// What the shop has on offer, day by day. This only guides the customer: the daemon's quote decides.
import { getWithRetries, path } from "../shared/api.js";
import { addDays, money } from "../shared/view.js";

/**
 * @typedef {{name: string, cents: number, allergens: string[]}} Addition An extra, or a choice of an option.
 * @typedef {{name: string, choices: Addition[]}} Option
 *
 * @typedef {object} Listing A flavor, which has `cakeCents`, or a product, which has `cents`.
 * @property {string} name
 * @property {string[]} allergens
 * @property {boolean} soldOut
 * @property {number} [cakeCents]
 * @property {number} [surchargeCents]
 * @property {string} [color]
 * @property {number} [cents]
 * @property {Option[]} [options]
 * @property {number} [messageLength]
 * @property {string} [description]
 * @property {string} [category]
 * @property {string} [photo]
 * @property {number} [position]
 * @property {boolean} [retired]
 * @property {{from: string, until: string}} [season]
 * @property {number} [leadDays]
 * @property {string} [earliestDay]
 * @property {string[]} [soldOutDays]
 *
 * @typedef {object} Menu
 * @property {string} currency
 * @property {Listing[]} flavors
 * @property {Listing[]} products
 * @property {Addition[]} extras
 * @property {number} frostingCents
 * @property {number} sprinklesCents
 * @property {string[]} frostingAllergens
 * @property {string[]} sprinklesAllergens
 * @property {string[]} allergens
 * @property {number} minQuantity
 * @property {number} maxQuantity
 * @property {number[]} boxSizes
 * @property {{from: number, percent: number}[]} quantityDiscounts
 *
 * @typedef {object} Item
 * @property {number} quantity
 * @property {string} [flavor]
 * @property {boolean} [extraFrosting]
 * @property {boolean} [addSprinkles]
 * @property {string[]} [extras]
 * @property {string} [product]
 * @property {Record<string, string>} [choices]
 * @property {string} [message]
 *
 * @typedef {{earliestDay: string, latestDay: string, pausedUntil?: string, timeZone?: string}} Shop
 * @typedef {{day: string, handovers: string[], cakesLeft: number | null, left: Record<string, number>}} Day
 */

const daysListedAtOnce = 56;

/**
 * `listings` are what is still made, in the order that it is shown. `changedOrder` is the order that is being changed.
 * @type {{menu: Menu, shop: Shop, currencyDecimals: number, listings: Listing[], days: Day[],
 *   changedOrder: {items: Item[], dueDate: string} | null}}
 */
export const offer = /** @type {any} */ ({ days: [], changedOrder: null });

/**
 * Fetches the menu and the coming days. The days reach at least as far as before, and as far as `wantedDay`.
 * @param {string} [wantedDay]
 */
export async function loadOffer(wantedDay = "") {
  /** @type {Pick<typeof offer, "menu" | "shop" | "currencyDecimals">} */
  const { menu, shop, currencyDecimals } = await getWithRetries("/api/menu");
  const reach = offer.days.at(-1)?.day ?? "";
  /** @type {Day[]} */
  const days = [];
  for (let since = shop.earliestDay; since <= shop.latestDay; since = addDays(since, daysListedAtOnce)) {
    if (days.length > 0 && since > reach && since > wantedDay) break;
    const until = [addDays(since, daysListedAtOnce - 1), shop.latestDay].reduce((a, b) => (a < b ? a : b));
    days.push(...(await getWithRetries(path`/api/days?since=${since}&until=${until}`)).days);
  }
  const listings = [...menu.flavors, ...menu.products].filter((listing) => !listing.retired);
  listings.sort((a, b) => (a.position ?? Number.MAX_SAFE_INTEGER) - (b.position ?? Number.MAX_SAFE_INTEGER));
  Object.assign(offer, { menu, shop, currencyDecimals, listings, days });
}

/** Returns the first day that can be ordered for and has not been fetched, if there is one. */
export function firstUnlistedDay() {
  const last = offer.days.at(-1)?.day;
  return last && last < offer.shop.latestDay ? addDays(last, 1) : undefined;
}

/** @param {number} cents */
export const price = (cents) => money(cents, offer.menu.currency, offer.currencyDecimals);

/** @param {Listing} listing */
export const isFlavor = (listing) => listing.cakeCents !== undefined;

/**
 * @param {Item} item
 * @param {Listing} listing
 */
export function isItemOf(item, listing) {
  return (isFlavor(listing) ? item.flavor : item.product)?.toLowerCase() === listing.name.toLowerCase();
}

/**
 * @param {Listing} listing
 * @param {Item[]} items
 */
export function countOf(listing, items) {
  return items.reduce((sum, item) => sum + (isItemOf(item, listing) ? item.quantity : 0), 0);
}

/**
 * Returns nothing for an item that has left the menu.
 * @param {Item} item
 */
export const listingOf = (item) => offer.listings.find((listing) => isItemOf(item, listing));

/**
 * @param {Listing} listing
 * @param {string} date
 */
export function isInSeason({ season }, date) {
  if (!season) return true;
  const [{ from, until }, monthAndDay] = [season, date.slice(-5)];
  return from <= until ? from <= monthAndDay && monthAndDay <= until : from <= monthAndDay || monthAndDay <= until;
}

/**
 * Whether its season and its notice allow the day.
 * @param {Listing} listing
 * @param {string} date
 */
export const isMadeFor = (listing, date) => isInSeason(listing, date) && date >= (listing.earliestDay ?? "");

/**
 * Returns how many this order can have on the day, which is Infinity if nothing limits them.
 * @param {Listing} listing
 * @param {string} date
 */
export function mostOf(listing, date) {
  const own = offer.changedOrder?.dueDate === date ? countOf(listing, offer.changedOrder.items) : 0;
  if (!isMadeFor(listing, date) || listing.soldOut || listing.soldOutDays?.includes(date)) return own;
  const summary = offer.days.find(({ day }) => day === date);
  const left = summary && Object.hasOwn(summary.left, listing.name) ? summary.left[listing.name] : Infinity;
  if (!isFlavor(listing)) return own + left;
  const room = roomForCakes(date);
  return room < offer.menu.minQuantity ? own : Math.min(own + left, room);
}

/**
 * Returns how many cakes of all flavors this order can have on the day.
 * @param {string} date
 */
export function roomForCakes(date) {
  const own = offer.changedOrder?.dueDate === date ? cakesIn(offer.changedOrder.items) : 0;
  return own + (offer.days.find(({ day }) => day === date)?.cakesLeft ?? Infinity);
}

/** @param {Item[]} items */
export const cakesIn = (items) => items.reduce((sum, item) => sum + (item.flavor ? item.quantity : 0), 0);

/**
 * Returns the days that can take an order with this handover, or with any, once a pause has ended.
 * @param {string} [handover]
 */
export function daysWithRoom(handover) {
  const days = offer.days.filter(({ handovers }) => (handover ? handovers.includes(handover) : handovers.length > 0));
  const { pausedUntil, timeZone } = offer.shop;
  // Sweden writes a date as YYYY-MM-DD.
  const first = pausedUntil ? new Date(pausedUntil).toLocaleDateString("sv-SE", { timeZone }) : "";
  return days.map(({ day }) => day).filter((day) => day >= first);
}

/** @param {string} date */
export const hasAnythingFor = (date) => offer.listings.some((listing) => mostOf(listing, date) > 0);

/** The toppings that any flavor can have. `key` is the item's member for those that are not among its `extras`. */
export function toppings() {
  const { frostingCents, frostingAllergens, sprinklesCents, sprinklesAllergens, extras } = offer.menu;
  /** @type {(Addition & {key?: "extraFrosting" | "addSprinkles"})[]} */
  const all = [
    { key: "extraFrosting", name: "Extra frosting", cents: frostingCents, allergens: frostingAllergens },
    { key: "addSprinkles", name: "Sprinkles", cents: sprinklesCents, allergens: sprinklesAllergens },
    ...extras,
  ];
  return all;
}
