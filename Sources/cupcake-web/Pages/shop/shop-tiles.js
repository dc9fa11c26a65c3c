// The menu on the order form: a tile for each flavor and product, under its category.
/* oxlint-disable unicorn/prefer-add-event-listener -- Showing a control again must replace its handlers. */
import { addItem, basketItems, setCount } from "./basket.js";
import { cakesIn, countOf, daysWithRoom, isFlavor, listingOf, mostOf, offer, price } from "./offer.js";
import { showPicture } from "./pictures.js";
import { chooseDay, chosenDay, chosenHandover, goToDay } from "./shop-handover.js";
import { askAboutProduct, hasQuestions } from "./shop-product.js";
import { allergensOrAsk, availabilityTexts, eitherOf, whyNoMore } from "./shop-words.js";
import { showStepper } from "./stepper.js";
import { $, copyOf, day, fill, showList, showRows, toast } from "../shared/view.js";

/** @typedef {import("./offer.js").Listing} Listing */
/** @typedef {{name: string, listings: Listing[]}} Category */

/** A category stands where its first listing does. */
function categories() {
  /** @type {Map<string, Category>} */
  const byName = new Map();
  for (const listing of offer.listings) {
    const name = listing.category ?? (isFlavor(listing) ? "Cupcakes" : "From the bakery");
    const category = byName.get(name) ?? { name, listings: [] };
    category.listings.push(listing);
    byName.set(name, category);
  }
  return [...byName.values()];
}

function cakeRulesText() {
  const { boxSizes, minQuantity, maxQuantity, quantityDiscounts } = offer.menu;
  const range = minQuantity > 1 ? `Mix any flavors, from ${minQuantity} to ${maxQuantity} in all.` : "";
  const amounts = boxSizes.length > 0 ? `Mix any flavors, in boxes of ${eitherOf(boxSizes)}.` : range;
  const discounts = quantityDiscounts.map(({ from, percent }) => `${percent}% off ${from} or more.`);
  return [amounts, ...discounts].join(" ").trim();
}

export function showTiles() {
  const all = categories();
  const firstWithCakes = all.find(({ listings }) => listings.some(isFlavor));
  const dependsOnDay = offer.listings.some((listing) => availabilityTexts(listing, chosenDay()).length > 0);
  $("#menu-day").hidden = !dependsOnDay;
  fill($("#menu-day"), { day: day(chosenDay()) });
  $("#categories").hidden = all.length < 2;
  showRows($("#categories"), all, "#category-link", showCategoryLink);
  showList($("#sections"), all, {
    template: "#category",
    key: (/** @type {Category} */ { name }) => name,
    update(/** @type {HTMLElement} */ section, /** @type {Category} */ category) {
      fill(section, { category: category.name, rules: category === firstWithCakes ? cakeRulesText() : "" });
      $(".tiles", section).classList.toggle("with-photos", category.listings.some(({ photo }) => photo));
      showList($(".tiles", section), category.listings, {
        template: "#tile",
        key: (/** @type {Listing} */ { name }) => name,
        update: showTile,
      });
    },
  });
}

/**
 * These are buttons, because a link would replace the order's id in the address.
 * @param {HTMLElement} button
 * @param {Category} category
 * @param {number} index
 */
function showCategoryLink(button, { name }, index) {
  button.textContent = name;
  button.onclick = () => {
    const section = $("#sections").children[index];
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  };
}

/** @param {Listing} listing */
function priceText({ cakeCents, cents = 0, options = [] }) {
  if (cakeCents !== undefined) return `${price(cakeCents)} each`;
  const withEach = (/** @type {(...all: number[]) => number} */ pick) =>
    options.reduce((sum, { choices }) => sum + pick(...choices.map((choice) => choice.cents)), cents);
  return `${withEach(Math.max) > withEach(Math.min) ? "From " : ""}${price(withEach(Math.min))}`;
}

/**
 * @param {HTMLElement} tile
 * @param {Listing} listing
 */
function showTile(tile, listing) {
  const { name, description, surchargeCents, allergens } = listing;
  const date = chosenDay();
  const count = countOf(listing, basketItems());
  const isUnavailable = mostOf(listing, date) === 0;
  const otherDay = isUnavailable && count === 0 ? firstDayWith(listing) : undefined;
  fill(tile, {
    name,
    description,
    price: priceText(listing),
    surcharge: surchargeCents ? `+${price(surchargeCents)} per order` : "",
    allergens: allergensOrAsk(allergens),
    otherDay: otherDay && `Order for ${day(otherDay, "short")}`,
  });
  const tags = availabilityTexts(listing, date).map((textContent) => Object.assign(copyOf("#tag"), { textContent }));
  $(".tags", tile).replaceChildren(...tags);
  showPicture($(".picture", tile), { ...plainItem(listing, 1), extraFrosting: true }, offer.menu);
  tile.classList.toggle("chosen", count > 0);
  tile.classList.toggle("unavailable", isUnavailable && !otherDay);
  $(".stepper", tile).hidden = Boolean(otherDay);
  showStepper($(".stepper", tile), {
    name,
    count,
    set: (wanted) => (count > 0 || wanted === 0 ? setCount(listing, wanted) : addItem(plainItem(listing, wanted))),
    add: () => add(listing),
    whyNoMore: whyNoMore(listing, date),
    isReadOnly: hasQuestions(listing),
  });
  const button = $(".other-day", tile);
  button.setAttribute("aria-label", `${button.textContent}: ${name}`);
  button.onclick = async () => {
    await add(listing, otherDay);
    if (button.hidden) $(".stepper .plus", tile).focus();
  };
}

/**
 * Returns the first day that has this and all that the basket has already.
 * @param {Listing} wanted
 */
function firstDayWith(wanted) {
  const items = basketItems();
  const chosen = items.flatMap((item) => listingOf(item) ?? []);
  return daysWithRoom(chosenHandover()).find((date) => {
    return mostOf(wanted, date) > 0 && chosen.every((listing) => mostOf(listing, date) >= countOf(listing, items));
  });
}

/**
 * @param {Listing} listing
 * @param {number} quantity
 */
const plainItem = (listing, quantity) => ({ [isFlavor(listing) ? "flavor" : "product"]: listing.name, quantity });

/**
 * @param {Listing} listing
 * @param {string} [otherDay] The day to move the order to.
 */
async function add(listing, otherDay) {
  const asked = hasQuestions(listing) ? await askAboutProduct(listing) : undefined;
  if (asked === null) return;
  if (otherDay) {
    chooseDay(otherDay);
    toast(`Your order is now for ${day(otherDay)}.`);
  }
  if (asked) return addItem({ ...plainItem(listing, 1), ...asked });
  const count = countOf(listing, basketItems());
  if (count > 0) return setCount(listing, count + 1);
  // With no box to fill, the first tap makes a whole order.
  const isFirstCake = isFlavor(listing) && offer.menu.boxSizes.length === 0 && cakesIn(basketItems()) === 0;
  addItem(plainItem(listing, isFirstCake ? Math.min(offer.menu.minQuantity, mostOf(listing, chosenDay())) : 1));
}

$("#change-day").onclick = goToDay;
