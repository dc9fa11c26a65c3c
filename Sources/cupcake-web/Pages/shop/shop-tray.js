// The tray that stays in sight under the menu: the boxes as they fill, the total, and the way on.
/* oxlint-disable unicorn/prefer-add-event-listener -- Showing a control again must replace its handlers. */
import { basketBoxes, basketItems, boxesHolding, emptyPlaces, filledTo, replaceItems } from "./basket.js";
import { cakesIn, isFlavor, offer, roomForCakes } from "./offer.js";
import { styleCupcake } from "./pictures.js";
import { chosenDay } from "./shop-handover.js";
import { $, count, fill, showRows, toast } from "../shared/view.js";

/** @typedef {import("./offer.js").Item} Item */

/** More places than these are told in words alone. */
const mostPlacesDrawn = 24;
const mostSizesOffered = 3;
const tray = $("#tray");

/** Says what the basket has, and what its boxes still lack. */
export function basketText() {
  const items = basketItems();
  const [cakes, boxes, missing] = [cakesIn(items), basketBoxes(), emptyPlaces()];
  const others = items.reduce((sum, item) => sum + item.quantity, 0) - cakes;
  if (cakes === 0) return others > 0 ? count(others, "item") : "Your basket is empty";
  const hasBoxes = offer.menu.boxSizes.length > 0;
  const packed = boxes.length === 1 ? `a box of\u00a0${boxes[0]}` : `${boxes.length} boxes`;
  if (missing > 0) return `Add ${missing} more to ${hasBoxes ? `fill ${packed}` : `make ${boxes[0]}`}`;
  const full = boxes.length === 1 ? `A full box of ${cakes}` : `${cakes} cupcakes in ${packed}`;
  return (hasBoxes ? full : count(cakes, "cupcake")) + (others > 0 ? ` and ${count(others, "other item")}` : "");
}

function showBoxes() {
  const isWaiting = basketItems().length === 0 && offer.listings.some(isFlavor);
  const sizes = isWaiting ? boxesHolding(1) : basketBoxes();
  const isDrawn = sizes.reduce((sum, size) => sum + size, 0) <= mostPlacesDrawn;
  /** @type {Item[]} */
  const cakes = isDrawn ? basketItems().flatMap((item) => (item.flavor ? Array(item.quantity).fill(item) : [])) : [];
  const boxes = isDrawn ? sizes.map((size) => Array.from({ length: size }, () => cakes.shift())) : [];
  showRows($("#boxes"), boxes, "#box", (/** @type {HTMLElement} */ box, /** @type {(Item | undefined)[]} */ places) => {
    box.classList.toggle("two-rows", places.length > 3);
    showRows(box, places, "#box-place", showPlace);
  });
}

/**
 * @param {HTMLElement} place
 * @param {Item | undefined} item
 */
function showPlace(place, item) {
  place.classList.toggle("filled", Boolean(item));
  if (item) styleCupcake($("svg", place), item, offer.menu);
}

/** Returns the numbers of cakes that one tap can fill the basket up to: the next full count, and the larger boxes. */
function fillableCounts() {
  const { boxSizes, maxQuantity } = offer.menu;
  const cakes = cakesIn(basketItems());
  if (cakes === 0 || boxSizes.length === 0) return [];
  const next = cakes + emptyPlaces();
  const most = Math.min(maxQuantity, roomForCakes(chosenDay()));
  const counts = [...new Set([next, ...boxSizes])].filter((size) => size > cakes && size >= next && size <= most);
  // The first is the smallest, and the largest ones save the most taps.
  const offered = counts.filter((_, index) => index === 0 || index > counts.length - mostSizesOffered);
  return offered.filter((size) => filledTo(size, chosenDay()));
}

/**
 * @param {HTMLElement} button
 * @param {number} size
 */
function showFillButton(button, size) {
  button.textContent = String(size);
  button.setAttribute("aria-label", `Fill to ${size}`);
  // After a double click's first click, this button stands for a larger box.
  button.onclick = ({ detail }) => detail < 2 && replaceItems(filledTo(size, chosenDay()) ?? basketItems());
}

export function showTray() {
  $("#to-basket").setAttribute("aria-disabled", basketItems().length === 0);
  const counts = fillableCounts();
  const advice = basketItems().length === 0 ? "Tap + to start a box" : "";
  fill(tray, { basketText: basketText(), fillLabel: counts.length > 0 ? "Fill to" : advice });
  showBoxes();
  showRows($("#fill-sizes"), counts, "#fill-size", showFillButton);
  $("#fill").hidden = offer.menu.boxSizes.length === 0;
}

$("#to-basket").onclick = () => {
  if (basketItems().length === 0) return toast("Choose something from the menu first.");
  $("#basket").focus({ preventScroll: true });
  $("#basket").scrollIntoView();
};
