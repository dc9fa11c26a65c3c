// One flavor or one product.
import { confirmed } from "../../shared/view.js";
import { allergens, foldedAllergens } from "../allergens.js";
import { dateText } from "../days.js";
import { get, listAt, listingKeys, set, state } from "../draft.js";
import { button, card, columns, make, remark, wideColumns } from "../elements.js";
import { editList, entries, field, folded } from "../fields.js";
import * as kinds from "../kinds.js";
import { photo } from "../photos.js";
import { taxClass, taxClassNames } from "./tax.js";

/** @typedef {import("../documents.js").Json} Json */
/** @typedef {import("../documents.js").Path} Path */
/** @typedef {import("../definitions.js").Setting} Setting */
/** @typedef {import("../definitions.js").Screen} Screen */

/** @param {number} count Gives `01`, `02` and so on. */
const twoDigitNumbers = (count) => Array.from({ length: count }, (_, index) => String(index + 1).padStart(2, "0"));

/** @param {string} monthAndDay */
const dayOfYearText = (monthAndDay) => dateText(`2000-${monthAndDay}`, { day: "numeric", month: "long" });

/** @type {import("../definitions.js").Kind} A day of every year, as `MM-DD`. */
const dayOfYear = {
  isGroup: true,
  control(path, { label }) {
    /** @type {(part: number, name: string, options: [string, string][]) => HTMLElement} */
    const select = (part, name, options) =>
      kinds.dropDown(
        options,
        get(path).split("-")[part],
        (value) => {
          const parts = Object.assign(get(path).split("-"), { [part]: value });
          // The fault of a day that does not exist belongs to the whole season.
          set(path.slice(0, -1), { ...get(path.slice(0, -1)), [path[path.length - 1]]: parts.join("-") });
        },
        { "aria-label": `${label}, ${name}` },
      );
    return make(
      "div",
      { class: "day-of-year" },
      select(
        1,
        "day",
        twoDigitNumbers(31).map((day) => [day, String(Number(day))]),
      ),
      select(
        0,
        "month",
        twoDigitNumbers(12).map((month) => [month, dateText(`2000-${month}-01`, { month: "long" })]),
      ),
    );
  },
};

/** @type {Record<string, Setting>} What flavors and products have in common. */
const common = {
  name: kinds.entryName,
  was: { label: "Former name", kind: kinds.unspoken },
  position: { label: "Place", kind: { changes: () => ["The menu is in a new order"] } },
  description: { label: "Description", kind: kinds.text(500, { rows: 2 }) },
  category: {
    label: "Category",
    kind: kinds.text(64, { list: "categories" }),
    hint: "A heading on the menu, such as Cakes.",
  },
  photo: {
    label: "Photo",
    kind: photo({ side: 480, bytes: 24_000 }),
    hint: "It is shrunk, and its location is removed.",
  },
  allergens,
  retired: { label: "On the menu", kind: kinds.toggle(true) },
  dailyLimit: {
    label: "Most in a day",
    kind: kinds.number(),
    unset: "No limit",
    hint: "It sells out at exactly this many.",
  },
  leadDays: {
    label: "Notice",
    kind: kinds.number("days"),
    unset: "The usual",
    hint: "Open days that you need to make it.",
  },
  taxClass,
  season: {
    label: "Only in season",
    unset: "All year",
    redraws: true,
    faults: { bad_format: "That month has no such day.", wrong_type: "That month has no such day." },
    kind: {
      isSwitch: true,
      words: (season) => (season ? `${dayOfYearText(season.from)} to ${dayOfYearText(season.until)}` : "all year"),
      control: (path) =>
        kinds.tickBox(
          "",
          Boolean(get(path)),
          (isOn) => set(path, isOn ? { from: state.today.slice(5), until: "12-31" } : undefined),
          { role: "switch", name: "season" },
        ),
    },
  },
};

/**
 * @param {string} prefix
 * @param {Record<string, Setting>} settings
 */
const under = (prefix, settings) =>
  Object.fromEntries(Object.entries(settings).map(([key, value]) => [`${prefix}.${key}`, value]));

/**
 * @param {Json} entry
 * @param {string} otherwise
 */
export const nameOf = (entry, otherwise = "Unnamed") => (typeof entry?.name === "string" ? entry.name : otherwise);

/** Apps order a flavor by its place in the list, so one that was saved keeps that place once the shop has orders. */
const areFlavorsFixed = () => state.hasOrders && Boolean(state.stored.menu?.flavors);

/** @param {Path} path */
function removal(path) {
  const entry = get(path);
  if (path[1] === "flavors" && entry.$savedName && areFlavorsFixed()) {
    return remark("To stop selling it, switch off “On the menu”. To sell out for one day, use the counter.");
  }
  return button(
    "Delete from the menu",
    async () => {
      const detail = "Its photo, prices and allergens go too. Orders that have it stay as they are.";
      if (!(await confirmed({ title: `Delete ${nameOf(entry, "this")}?`, detail, yes: "Delete", no: "Keep it" })))
        return;
      location.replace("#menu");
      editList(path.slice(0, -1), (list) => list.splice(list.indexOf(entry), 1));
    },
    { class: "danger" },
  );
}

/**
 * @param {Path} path
 * @param {{priceKey: string, cards?: HTMLElement[], more?: HTMLElement[]}} own What only this sort of thing has.
 */
function drawListing(path, { priceKey, cards = [], more = [] }) {
  if (!get(path)) return [remark("This is no longer on the menu.")];
  /** @param {string} key */
  const at = (key) => field([...path, key]);
  const categories = new Set(listingKeys.flatMap((key) => listAt(["menu", key])).map(({ category }) => category));
  const suggestions = make(
    "datalist",
    { id: "categories" },
    [...categories].map((value) => value && make("option", { value })),
  );
  const seasonEnds = () =>
    wideColumns(
      field([...path, "season", "from"], { label: "First day", kind: dayOfYear }),
      field([...path, "season", "until"], { label: "Last day", kind: dayOfYear }),
    );
  return [
    card("", wideColumns(at("name"), at(priceKey)), at("description"), at("photo"), at("category"), suggestions),
    card("", at("allergens")),
    ...cards,
    card(
      "When it can be ordered",
      at("retired"),
      columns(at("dailyLimit"), at("leadDays")),
      at("season"),
      get([...path, "season"]) && seasonEnds(),
    ),
    (more.length > 0 || taxClassNames().length > 0) &&
      card("", taxClassNames().length > 0 && at("taxClass"), more.length > 0 && folded(path, "More", ...more)),
    make(
      "div",
      { class: "buttons spread" },
      make("a", { class: "button", href: "#menu" }, "Back to the menu"),
      removal(path),
    ),
  ];
}

/** @param {string} id */
const entryAddress = (id) => (/** @type {string} */ name) => {
  const index = /\[(\d+)\]/.exec(name)?.[1];
  return index ? `${id}/${index}` : "menu";
};

/** @type {Screen} */
export const flavor = {
  id: "flavor",
  parent: "menu",
  title: (index) => nameOf(get(["menu", "flavors", index]), "New flavor"),
  addressOf: entryAddress("flavor"),
  settings: {
    "menu.flavors": { label: "Flavors", kind: kinds.namedList("flavor") },
    ...under("menu.flavors", {
      ...common,
      cakeCents: { label: "Price", kind: kinds.price, required: true, inherited: () => get(["menu", "cakeCents"]) },
      surchargeCents: {
        label: "Charge per order",
        kind: kinds.price,
        unset: "None",
        hint: "Added once to an order that has this flavor.",
      },
      color: { label: "Icing color", kind: kinds.color, hint: "For the drawing that stands in for a photo." },
    }),
  },
  draw(index) {
    const path = ["menu", "flavors", index];
    return drawListing(path, {
      priceKey: "cakeCents",
      more: [field([...path, "surchargeCents"]), field([...path, "color"])],
    });
  },
};

/** @param {Path} option */
const choices = (option) =>
  entries([...option, "choices"], {
    noun: "a choice",
    isOrdered: true,
    blank: () => ({ name: kinds.missing() }),
    draw: (path) => [
      columns(field([...path, "name"], { label: "Choice" }), field([...path, "cents"])),
      foldedAllergens([...path, "allergens"]),
    ],
  });

/** @type {Screen} */
export const product = {
  id: "product",
  parent: "menu",
  title: (index) => nameOf(get(["menu", "products", index]), "New product"),
  addressOf: entryAddress("product"),
  settings: {
    "menu.products": { label: "Products", kind: kinds.namedList("product") },
    ...under("menu.products", {
      ...common,
      cents: { label: "Price", kind: kinds.price, required: true },
      messageLength: {
        label: "Message to pipe on it",
        kind: kinds.number("letters"),
        unset: "No message",
        hint: "The longest message that a customer may ask for.",
      },
      options: { label: "Options", kind: kinds.namedList("option") },
      "options.name": kinds.entryName,
      "options.choices": {
        label: "Choices",
        kind: kinds.namedList("choice"),
        faults: { required: "Add at least one choice." },
      },
      "options.choices.name": kinds.entryName,
      "options.choices.cents": { label: "Extra cost", kind: kinds.price, unset: "None" },
      "options.choices.allergens": allergens,
    }),
  },
  draw(index) {
    const path = ["menu", "products", index];
    const options = entries([...path, "options"], {
      noun: "an option",
      isOrdered: true,
      blank: () => ({ name: kinds.missing(), choices: [{ name: kinds.missing() }] }),
      draw: (option) => [field([...option, "name"], { label: "Option" }), choices(option)],
    });
    const explanation = remark("For each option, such as Size, the customer picks one choice, such as 8 inch.");
    return drawListing(path, {
      priceKey: "cents",
      cards: [card("Options", explanation, options, field([...path, "messageLength"]))],
    });
  },
};
