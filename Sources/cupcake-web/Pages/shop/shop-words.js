// How the order form words prices, limits and allergens.
import { basketItems } from "./basket.js";
import { countOf, isInSeason, isMadeFor, mostOf, offer, price } from "./offer.js";
import { allergensText } from "../shared/order-text.js";
import { count, day } from "../shared/view.js";

/** @typedef {import("./offer.js").Listing} Listing */

/** With so few left, a tile says how many. */
const nearlyGone = 12;

/** @param {string} monthAndDay Such as `11-15`. */
function dayOfYear(monthAndDay) {
  return new Date(`2000-${monthAndDay}`).toLocaleDateString([], { month: "short", day: "numeric", timeZone: "UTC" });
}

/** @param {(string | number)[]} words */
export const eitherOf = (words) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words.map(String));

/**
 * Where others list their allergens, silence would read as "none".
 * @param {string[]} allergens
 */
export function allergensOrAsk(allergens) {
  return allergensText({ allergens }) || (offer.menu.allergens.length > 0 ? "Ask the shop about allergens" : "");
}

/**
 * Words what a topping or a choice adds.
 * @param {import("./offer.js").Addition} addition
 * @param {string} [unit]
 */
export function additionText(addition, unit = "") {
  const cost = addition.cents > 0 ? `+${price(addition.cents)}${unit}` : "";
  return [cost, allergensText(addition)].filter(Boolean).join(" · ");
}

/**
 * Returns what a customer should know of when it can be had.
 * @param {Listing} listing
 * @param {string} date
 */
export function availabilityTexts(listing, date) {
  if (listing.soldOut) return ["Sold out"];
  const { season, leadDays } = listing;
  const most = mostOf(listing, date);
  const texts = [];
  if (season && isInSeason(listing, date)) texts.push(`In season until ${dayOfYear(season.until)}`);
  else if (season) texts.push(`In season from ${dayOfYear(season.from)}`);
  if (leadDays) texts.push(`Needs ${count(leadDays, "day’s", "days’")} notice`);
  if (isMadeFor(listing, date) && most === 0) texts.push(`Sold out for ${day(date, "short")}`);
  else if (most > 0 && most <= nearlyGone) texts.push(`Only ${most} left`);
  return texts;
}

/**
 * Returns why the basket cannot have one more of it on the day, or nothing if it can.
 * @param {Listing} listing
 * @param {string} date
 */
export function whyNoMore(listing, date) {
  const most = mostOf(listing, date);
  if (countOf(listing, basketItems()) < most) return undefined;
  if (listing.soldOut) return `${listing.name} is sold out.`;
  if (most === 0) return `${listing.name} cannot be had on ${day(date)}.`;
  return `That is all the ${listing.name} that is left for ${day(date)}.`;
}
