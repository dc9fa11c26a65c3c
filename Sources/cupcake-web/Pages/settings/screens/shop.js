// Who and where the shop is, and its small print.
import { descendants } from "../documents.js";
import { get, isUnreadable, set, state, typingFaults } from "../draft.js";
import { card, wideColumns } from "../elements.js";
import { field } from "../fields.js";
import * as kinds from "../kinds.js";
import { photo } from "../photos.js";
import { decimalsOf } from "../prices.js";

/** @typedef {import("../documents.js").Path} Path */

/** @type {(key: string) => string[]} */
const supportedValues = /** @type {any} */ (Intl).supportedValuesOf;
const [regionNames, currencyNames] = ["region", "currency"].map(
  (type) => new Intl.DisplayNames("en", /** @type {any} */ ({ type })),
);

/** @param {string} code */
const countryName = (code) => regionNames.of(code.toUpperCase()) ?? code;
/** @param {string} code */
const currencyName = (code) => `${currencyNames.of(code)} (${code.toUpperCase()})`;

/** @type {(codes: string[], name: (code: string) => string) => string[]} */
function byName(codes, name) {
  const sorted = [...codes];
  sorted.sort((one, other) => name(one).localeCompare(name(other)));
  return sorted;
}

/** A browser has no list of countries, but it can name each code, and tell those that have been replaced. */
function countries() {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const notCountries = ["CP", "CQ", "DG", "EA", "EU", "EZ", "IC", "QO", "UN", "XA", "XB", "ZZ"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const current = codes.filter((code) => countryName(code) !== code && new Intl.Locale(`und-${code}`).region === code);
  return byName(
    current.filter((code) => !notCountries.includes(code)),
    countryName,
  );
}

/**
 * Each price keeps its figure, so 3.50 stays 3.50 whatever the new currency's smallest unit is. One that the currency
 * cannot express is kept as typed, for the owner to correct.
 * @param {Path} path
 * @param {string | undefined} currency
 */
function changeCurrency(path, currency) {
  const unit = 10 ** decimalsOf(get(path));
  const amounts = descendants(state.draft).filter((member) =>
    /^cents$|Cents$/.test(String(member.path[member.path.length - 1])),
  );
  set(path, currency);
  for (const { path: place, value } of amounts) {
    // A fifth decimal keeps 1.125 from being read as a thousand and more.
    const typed = isUnreadable(value) ? value.$typed : typeof value === "number" ? (value / unit).toFixed(5) : "";
    const converted = typed && kinds.typedPrice(typed);
    if (isUnreadable(converted) && !isUnreadable(value)) converted.$typed = String(value / unit);
    if (typed) set(place, converted);
  }
  state.faults = new Map([...typingFaults()].filter(([name]) => /cents$/i.test(name)));
}

/** @param {string} key */
const shopField = (key) => field(["shop", key]);

/** @type {import("../definitions.js").Screen} */
export const shop = {
  id: "shop",
  title: "Your shop",
  settings: {
    "shop.name": { label: "Shop’s name", kind: kinds.text(200), required: true },
    "shop.logo": { label: "Logo", kind: photo({ side: 192, bytes: 16_000, keepsTransparency: true }) },
    "shop.color": { label: "Shop’s color", kind: kinds.color },
    "shop.address": { label: "Address", kind: kinds.text(500, { rows: 2 }) },
    "shop.phone": { label: "Phone", kind: kinds.text(200, { type: "tel" }) },
    "shop.email": { label: "Email", kind: kinds.text(200, { inputmode: "email", autocapitalize: "none" }) },
    "orders.defaultCountry": { label: "Country", kind: kinds.choice(countries, countryName), unset: "Not set" },
    "menu.currency": {
      label: "Currency",
      kind: kinds.choice(() => byName(supportedValues("currency"), currencyName), currencyName, changeCurrency),
      hint: "Prices keep their figures. They are not converted.",
    },
    "shop.timeZone": {
      label: "Time zone",
      kind: kinds.choice(
        () => supportedValues("timeZone"),
        (zone) => zone.replaceAll("_", " "),
      ),
      unset: "The server’s",
      faults: { unknown_value: "The server does not know this time zone. Choose a nearby city with the same time." },
    },
    "shop.pages": {
      label: "Extra pages",
      kind: kinds.someOf({ sandwiches: "Sandwich board", resorts: "Ski resorts" }),
    },
  },
  draw: () => [
    card("", shopField("name"), wideColumns(shopField("logo"), shopField("color"))),
    card("Where you are", field(["orders", "defaultCountry"]), field(["menu", "currency"]), shopField("timeZone")),
    card("How customers reach you", shopField("address"), shopField("phone"), shopField("email")),
    card("", shopField("pages")),
  ],
};

/** @type {import("../definitions.js").Screen} */
export const terms = {
  id: "terms",
  title: "Terms and privacy",
  settings: {
    "shop.paymentNote": {
      label: "How to pay",
      kind: kinds.text(1000, { rows: 2 }),
      hint: "Such as: Pay by cash or card when you collect.",
    },
    "shop.terms": {
      label: "Terms",
      kind: kinds.text(10_000, { rows: 6 }),
      hint: "Customers see these before they order.",
    },
    "shop.privacyNotice": {
      label: "Privacy notice",
      kind: kinds.text(10_000, { rows: 6 }),
      hint: "Say what you keep about customers, why, and for how long.",
    },
    "shop.eraseAfterDays": {
      label: "Erase customers’ details after",
      kind: kinds.number("days"),
      unset: "Never",
      hint: "Counted from a finished order’s due day, once nothing is owed.",
      warning: "Past orders are erased too. Undoing this change will not bring their details back.",
    },
  },
  draw: () => [
    card("", shopField("paymentNote"), shopField("terms")),
    card("", shopField("privacyNotice"), shopField("eraseAfterDays")),
  ],
};
