// The picture of something that is sold: its photo, or else a cupcake for a flavor and a parcel for anything else.
import { $, copyOf } from "../shared/view.js";

/** @typedef {import("./offer.js").Item} Item */
/** @typedef {import("./offer.js").Menu} Menu */

/** @type {IntersectionObserverCallback} */
function fetchPhotos(entries) {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    const photo = /** @type {HTMLImageElement} */ (target);
    photo.src = photo.dataset.source ?? "";
    watcher.unobserve(photo);
  }
}

// A browser's own lazy loading fetches several screens ahead. Until the page scrolls, this fetches only one.
let watcher = new IntersectionObserver(fetchPhotos);

function fetchAhead() {
  watcher.disconnect();
  watcher = new IntersectionObserver(fetchPhotos, { rootMargin: "100% 0px" });
  for (const photo of document.querySelectorAll("img[data-source]:not([src])")) watcher.observe(photo);
}

addEventListener("scroll", fetchAhead, { once: true });

/**
 * Draws a cupcake in its flavor's color. Without one, the style sheet knows the default flavors, and is else neutral.
 * @param {SVGElement} drawing
 * @param {Partial<Item>} item
 * @param {Menu} menu
 */
export function styleCupcake(drawing, { flavor = "", extraFrosting, addSprinkles }, menu) {
  drawing.dataset.flavor = flavor.toLowerCase();
  drawing.style.setProperty("--icing", menu.flavors.find(({ name }) => name === flavor)?.color ?? "");
  drawing.classList.toggle("frosted", Boolean(extraFrosting));
  drawing.classList.toggle("sprinkled", Boolean(addSprinkles));
}

/**
 * @param {HTMLElement} frame An element of the class `picture`.
 * @param {Partial<Item>} item
 * @param {Menu} menu
 */
export function showPicture(frame, item, menu) {
  const listings = item.flavor ? menu.flavors : menu.products;
  const photo = listings.find(({ name }) => name === (item.flavor ?? item.product))?.photo;
  const shown = photo ?? (item.flavor ? "cupcake" : "parcel");
  if (frame.dataset.shown !== shown) {
    frame.dataset.shown = shown;
    frame.replaceChildren(photo ? photoElement(photo) : copyOf(`#${shown}-drawing`));
  }
  if (shown === "cupcake") styleCupcake($("svg", frame), item, menu);
}

/** @param {string} id */
function photoElement(id) {
  const photo = new Image();
  // The name is always beside it.
  photo.alt = "";
  photo.dataset.source = `/api/images/${encodeURIComponent(id)}`;
  watcher.observe(photo);
  return photo;
}
