// The sorts of value that settings have: how each is said, and the control that edits it.
import { currencySymbols } from "../shared/view.js";
import { fieldName, without } from "./documents.js";
import { get, isUnreadable, listAt, redraw, set, unreadable } from "./draft.js";
import { button, make } from "./elements.js";
import { figure, plainDigits, priceText, readPrice } from "./prices.js";

/** @typedef {import("./documents.js").Json} Json */
/** @typedef {import("./documents.js").Path} Path */
/** @typedef {import("./definitions.js").Kind} Kind */
/** @typedef {import("./definitions.js").Setting} Setting */

/** @param {Json} settings */
export const currencyOf = (settings) => String(settings.menu?.currency ?? "USD").toUpperCase();
const currency = () => get(["menu", "currency"]);

/** The value of a field that must be filled in, until it is. */
export const missing = () => unreadable("", "Fill this in.");

/**
 * A number is replaced more often than edited, and this saves the taps to select it.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
function selectOnEntering(input) {
  input.addEventListener("focus", () => input.select());
  input.addEventListener("mousedown", (event) => {
    if (document.activeElement === input) return;
    // Safari would go on to place the caret, and so undo the selection.
    event.preventDefault();
    input.focus();
  });
}

/**
 * A box to type in. Each keystroke goes into the draft, whether or not it can be read yet.
 * @param {Path} path
 * @param {Setting} setting
 * @param {{read: (text: string) => Json, write?: (value: Json) => string, tag?: "input" | "textarea"}} form
 * @param {Record<string, unknown>} attributes
 */
function box(path, setting, { read, write = String, tag = "input" }, attributes = {}) {
  const element = make(tag, { name: fieldName(path), placeholder: setting.unset, autocomplete: "off", ...attributes });
  const value = get(path) ?? setting.inherited?.();
  element.value = isUnreadable(value) ? value.$typed : value === undefined ? "" : write(value);
  element.addEventListener("input", () =>
    set(path, element.value.trim() ? read(element.value) : setting.required ? missing() : undefined),
  );
  if (["decimal", "numeric"].includes(element.inputMode)) selectOnEntering(element);
  return element;
}

/**
 * @param {number} longest
 * @param {Record<string, unknown>} attributes With `rows`, the text may have several lines.
 * @returns {Kind}
 */
export const text = (longest, attributes = {}) => ({
  words: (value) => `“${[...value].length > 60 ? `${[...value].slice(0, 60).join("")}…` : value}”`,
  control: (path, setting) =>
    box(
      path,
      setting,
      { read: (typed) => typed.trim(), tag: attributes.rows ? "textarea" : "input" },
      { maxlength: longest, ...attributes },
    ),
});

/** @param {string} typed */
export function typedPrice(typed) {
  const read = readPrice(typed, currency());
  return "amount" in read ? read.amount : unreadable(typed, read.fault);
}

/**
 * @param {HTMLElement} input
 * @param {string} before
 * @param {string} after
 */
const withUnit = (input, before, after = "") =>
  make("div", { class: "with-unit" }, before && make("span", {}, before), input, after && make("span", {}, after));

/** @type {Kind} */
export const price = {
  words: (value, settings) => priceText(value, currencyOf(settings)),
  faults: { out_of_range: "That is more than an order can cost." },
  control(path, setting) {
    const input = box(
      path,
      setting,
      { read: typedPrice, write: (value) => figure(value, currency()) },
      { inputmode: "decimal" },
    );
    input.addEventListener("change", () => {
      if (typeof get(path) === "number") input.value = figure(get(path), currency());
    });
    return withUnit(input, /** @type {Record<string, string>} */ (currencySymbols)[currency()] ?? currency());
  },
};

/** @param {string} typed */
function typedCount(typed) {
  const digits = plainDigits(typed).replace(/[, ](?=\d{3}\b)/g, "");
  return /^\d{1,15}$/.test(digits) ? Number(digits) : unreadable(typed, "Type a whole number, such as 12.");
}

/**
 * @param {string} unit Such as "days".
 * @returns {Kind}
 */
export const number = (unit = "") => ({
  words: (value) => `${value} ${value === 1 ? unit.replace(/s$/, "") : unit}`.trim(),
  control: (path, setting) => withUnit(box(path, setting, { read: typedCount }, { inputmode: "numeric" }), "", unit),
});

/** @param {string} typed */
function typedPercent(typed) {
  const digits = plainDigits(typed).replace(/\s*%$/, "").replace(",", ".");
  const isGood = /^(\d+\.?|\d*\.\d{1,4})$/.test(digits) && Number(digits) <= 100;
  return isGood ? Number(digits) : unreadable(typed, "Type a percentage from 0 to 100, such as 12.5.");
}

/** @type {Kind} */
export const percent = {
  words: (value) => `${value}%`,
  control: (path, setting) => withUnit(box(path, setting, { read: typedPercent }, { inputmode: "decimal" }), "", "%"),
};

/**
 * @param {boolean} endsDay Whether midnight is the end of the day. A browser's clock has no 24:00.
 * @returns {Kind}
 */
export const time = (endsDay = false) => ({
  words: String,
  control: (path, setting) =>
    box(
      path,
      setting,
      {
        read: (typed) => (endsDay && typed === "00:00" ? "24:00" : typed),
        write: (value) => value.padStart(5, "0").replace("24:00", "00:00"),
      },
      { type: "time" },
    ),
});

/**
 * A list that is typed with commas between its entries.
 * @param {(typed: string) => Json} read
 * @param {(list: Json[]) => string} write
 * @param {Record<string, unknown>} attributes
 * @returns {Kind}
 */
export const typedList = (read, write, attributes = {}) => ({
  words: write,
  control: (path, setting) =>
    box(path, setting, { read, write, tag: attributes.rows ? "textarea" : "input" }, attributes),
});

/** @param {string} typed */
export const splitAtCommas = (typed) =>
  typed
    .split(/[,;\n，、]/)
    .map((entry) => entry.trim())
    .filter(Boolean);

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} change
 * @param {Record<string, unknown>} attributes
 */
export function tickBox(label, isOn, change, attributes = {}) {
  const input = make("input", { type: "checkbox", checked: isOn, "aria-label": label || undefined, ...attributes });
  input.addEventListener("input", () => change(input.checked));
  return input;
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} change
 */
export const chip = (label, isOn, change) => make("label", { class: "chip" }, tickBox("", isOn, change), label);

/**
 * A switch for a setting that is false by default.
 * @param {boolean} isInverted Whether the switch is on while the setting is false.
 * @returns {Kind}
 */
export const toggle = (isInverted = false) => ({
  isSwitch: true,
  words: (value) => (Boolean(value) === isInverted ? "no" : "yes"),
  control: (path) =>
    tickBox("", Boolean(get(path)) !== isInverted, (isOn) => set(path, isOn !== isInverted || undefined), {
      role: "switch",
      name: fieldName(path),
    }),
});

/**
 * @param {[string, string][]} options Values and their labels.
 * @param {string} value
 * @param {(value: string) => unknown} change
 * @param {Record<string, unknown>} attributes
 */
export function dropDown(options, value, change, attributes = {}) {
  // A file may have a value that is not offered here.
  const all = options.some(([known]) => known === value) ? options : [[value, value], ...options];
  const select = make(
    "select",
    attributes,
    all.map(([known, label]) => make("option", { value: known }, label)),
  );
  select.value = value;
  select.addEventListener("change", () => change(select.value));
  return select;
}

/**
 * @param {() => string[]} values
 * @param {(value: string) => string} words
 * @param {(path: Path, value: string | undefined) => unknown} change
 * @returns {Kind}
 */
export const choice = (values, words = String, change = set) => ({
  words,
  control(path, { unset }) {
    /** @type {[string, string][]} */
    const options = values().map((value) => [value, words(value)]);
    if (unset) options.unshift(["", unset]);
    return dropDown(options, get(path) ?? "", (value) => change(path, value || undefined), { name: fieldName(path) });
  },
});

/**
 * Any number of a few words. The list is kept even when it is empty, since its default may not be.
 * @param {Record<string, string>} labels
 * @returns {Kind}
 */
export const someOf = (labels) => ({
  isGroup: true,
  words: (list) => list.map((/** @type {string} */ word) => labels[word.toLowerCase()] ?? word).join(", ") || "none",
  control: (path) =>
    make(
      "div",
      { class: "chips" },
      Object.entries(labels).map(([word, label]) =>
        chip(label, listAt(path).includes(word), (isOn) =>
          set(path, [...without(listAt(path), [word]), ...(isOn ? [word] : [])]),
        ),
      ),
    ),
});

/** @type {Kind} */
export const color = {
  words: String,
  control(path) {
    const value = get(path)?.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
    const input = make("input", { type: "color", name: fieldName(path), value: value ?? "#b02454" });
    const clear = button("Use the usual color", () => (set(path, undefined), redraw()), { hidden: !value });
    input.addEventListener("input", () => {
      set(path, input.value);
      clear.hidden = false;
    });
    return make("div", { class: "buttons" }, input, clear);
  },
};

/**
 * @param {string} noun
 * @returns {Kind}
 */
export const namedList = (noun) => ({
  noun,
  words: (list) => list.map((/** @type {Json} */ { name }) => name).join(", "),
});

/** @type {Kind} For keys that the editor keeps for itself, and that need no mention. */
export const unspoken = { changes: () => [] };

/** @type {Setting} The name of an entry in a list. */
export const entryName = {
  label: "Name",
  kind: text(64),
  required: true,
  faults: { disagreement: "Something else already has this name.", bad_format: "A name needs some letters." },
};
