// Everything that the shop sells, in the order that customers see it; and all its prices on one screen.
import { addressOf } from "../definitions.js";
import { fieldName } from "../documents.js";
import { get, listAt, listingKeys, redraw, set, state } from "../draft.js";
import { button, buttons, card, icon, iconButton, make, remark } from "../elements.js";
import { faultNote, field } from "../fields.js";
import { missing } from "../kinds.js";
import { picture } from "../photos.js";
import { priceText } from "../prices.js";
import { nameOf } from "./listing.js";

/** @typedef {import("../documents.js").Json} Json */
/** @typedef {import("../documents.js").Path} Path */
/** @typedef {{path: Path, entry: Json}} Listing */

/** @type {Record<string, string>} */
const priceKeys = { flavors: "cakeCents", products: "cents" };

/** @param {Listing} listing */
const position = ({ entry }) => entry.position ?? Number.MAX_SAFE_INTEGER;

/** @returns {Listing[]} Lower positions come first, and whatever has none comes last. */
function listings() {
  const all = listingKeys.flatMap((key) =>
    listAt(["menu", key]).map((entry, index) => ({ path: ["menu", key, index], entry })),
  );
  all.sort((one, other) => position(one) - position(other));
  return all;
}

const onSale = () => listings().filter(({ entry }) => !entry.retired);

/** @param {Listing} listing */
const headingOf = ({ path, entry }) => entry.category ?? (path[1] === "flavors" ? "Cupcakes" : "From the bakery");

/** What is on sale under each heading. As on the storefront, a heading stands where its first listing does. */
const categories = () =>
  [...new Set(onSale().map(headingOf))].map((heading) => onSale().filter((listing) => headingOf(listing) === heading));

/**
 * The buttons that move a category among the others, or a listing within its category.
 * @param {Listing[][]} order All the categories, which are numbered afresh after a move.
 * @param {unknown[]} list That, or one of them.
 * @param {number} place
 * @param {string} name
 */
function movers(order, list, place, name) {
  /** @param {number} step */
  function move(step) {
    list.splice(place + step, 0, ...list.splice(place, 1));
    order.flat().forEach(({ path }, index) => set([...path, "position"], index + 1));
    redraw();
  }
  if (list.length < 2) return [];
  return [
    iconButton("up", `Move ${name} up`, () => move(-1), place === 0),
    iconButton("down", `Move ${name} down`, () => move(1), place === list.length - 1),
  ];
}

/** @type {(category: Listing[], place: number, order: Listing[][]) => HTMLElement} */
function categoryCard(category, place, order) {
  const heading = headingOf(category[0]);
  const rows = category.map((listing, index) => row(listing, movers(order, category, index, nameOf(listing.entry))));
  return card(
    "",
    make("div", { class: "category" }, make("h2", {}, heading), movers(order, order, place, `all of ${heading}`)),
    make("ul", { class: "listings" }, rows),
  );
}

/** @param {string} key */
function add(key) {
  const list = listAt(["menu", key]);
  set(["menu", key], [...list, { name: missing(), [priceKeys[key]]: missing() }]);
  location.hash = `${addressOf(fieldName(["menu", key, list.length]))}`;
}

/**
 * @param {Listing} listing
 * @param {HTMLElement[]} tools
 */
function row({ path, entry }, tools = []) {
  const amount = entry[priceKeys[path[1]]] ?? get(["menu", "cakeCents"]);
  const facts = [
    typeof amount === "number" && priceText(amount, get(["menu", "currency"])),
    typeof entry.dailyLimit === "number" && `${entry.dailyLimit} a day`,
    entry.season && "Seasonal",
  ];
  const drawing = icon(path[1] === "flavors" ? "cupcake" : "parcel");
  drawing.classList.add(path[1] === "flavors" ? "cupcake" : "parcel");
  if (entry.color) drawing.style.setProperty("--icing", entry.color);
  const thumbnail = make("span", { class: "thumbnail" }, entry.photo ? picture(entry.photo) : drawing);
  const words = make(
    "span",
    {},
    make("strong", {}, nameOf(entry)),
    make("small", {}, facts.filter(Boolean).join(" · ")),
  );
  const link = make("a", { href: `#${addressOf(fieldName(path))}` }, thumbnail, words);
  return make("li", {}, link, tools, faultNote(path));
}

function clear() {
  set(["menu", "flavors"], []);
  redraw();
}

/** @type {import("../definitions.js").Screen} */
export const menu = {
  id: "menu",
  title: "Menu",
  draw() {
    const [shown, retired] = [onSale(), listings().filter(({ entry }) => entry.retired)];
    const isSample = !state.stored.menu?.flavors && shown.length > 0 && shown.every(({ entry }) => entry.$savedName);
    return [
      isSample && card("", remark("These flavors are samples."), buttons(button("Start with an empty menu", clear))),
      buttons(
        button("Add a flavor", () => add("flavors"), { class: "adder" }),
        button("Add a product", () => add("products"), { class: "adder" }),
      ),
      remark("A flavor is a kind of cupcake. A product is anything else, such as a loaf or a birthday cake."),
      ...listingKeys.map((key) => faultNote(["menu", key])),
      ...categories().map(categoryCard),
      shown.length === 0 && card("", remark("Nothing is on the menu yet.")),
      retired.length > 0 &&
        card(
          "Off the menu",
          make(
            "ul",
            { class: "listings" },
            retired.map((listing) => row(listing)),
          ),
        ),
    ];
  },
};

/** @param {Listing} listing Its price, and what each of its choices adds. */
function priceFields({ path, entry }) {
  const choices = listAt([...path, "options"]).flatMap((_, option) =>
    listAt([...path, "options", option, "choices"]).map((choice, index) =>
      field([...path, "options", option, "choices", index, "cents"], {
        label: `${nameOf(entry)}: extra for ${nameOf(choice)}`,
      }),
    ),
  );
  return [field([...path, priceKeys[path[1]]], { label: nameOf(entry) }), ...choices];
}

/** @type {import("../definitions.js").Screen} */
export const prices = {
  id: "prices",
  title: "Prices",
  draw() {
    const extras = listAt(["menu", "extras"]).map((extra, index) =>
      field(["menu", "extras", index, "cents"], { label: nameOf(extra) }),
    );
    const toppings = [field(["menu", "frostingCents"]), field(["menu", "sprinklesCents"]), ...extras];
    return [
      remark("Orders that are already placed keep their prices."),
      onSale().length > 0 && card("", make("div", { class: "price-list" }, onSale().flatMap(priceFields))),
      card("Toppings, for each cupcake", make("div", { class: "price-list" }, toppings)),
    ];
  },
};
