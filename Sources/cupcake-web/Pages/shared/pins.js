// Picking a person, typing their PIN on a pad, and choosing a new PIN.
import { button, element, faultIn, field, showStep } from "./dialogs.js";
import { capitalized, sentence } from "./view.js";

/** @typedef {{ name: string, role: string, hasPin: boolean }} Person */

const pinLength = 6;

/**
 * Leaves out the spaces and dashes that come with pasting.
 * @param {string} text
 */
const digitsIn = (text) => text.normalize("NFKC").replace(/\D/g, "");

/**
 * A button for each person.
 * @param {Person[]} people
 * @param {(person: Person) => unknown} onPick
 */
export function nameButtons(people, onPick) {
  const sorted = [...people];
  sorted.sort((one, other) => one.name.localeCompare(other.name));
  const buttons = sorted.map((person) => {
    const label = [element("strong", { dir: "auto" }, person.name), element("small", {}, capitalized(person.role))];
    return button(label, () => onPick(person));
  });
  return element("div", { class: "name-tiles" }, ...buttons);
}

/**
 * Shows the pad. The sixth digit sends the PIN.
 * @param {HTMLDialogElement} dialog
 * @param {Pick<import("./dialogs.js").Step, "title" | "text" | "buttons">} step
 * @param {(pin: string) => Promise<unknown>} onPIN What it throws is shown, and the pad is emptied.
 */
export function showPad(dialog, step, onPIN) {
  // The pad stands in for the tablet's own keyboard. A shared tablet should not offer to remember a PIN.
  const attributes = { type: "password", inputmode: "none", autocomplete: "off", "aria-label": "PIN" };
  const input = element("input", { class: "pin", placeholder: "Six digits", ...attributes });

  /** @param {string} text */
  function enter(text) {
    if (input.readOnly) return;
    input.value = digitsIn(text);
    if (input.value.length >= pinLength) form.requestSubmit();
  }

  /** @param {string} digit */
  const key = (digit) => button(digit, () => enter(input.value + digit));
  const clear = button("Clear", () => enter(""), { class: "word" });
  const rubOut = button("Delete", () => enter(input.value.slice(0, -1)), { class: "word" });
  const pad = element("div", { class: "pad" }, ...[..."123456789"].map(key), clear, key("0"), rubOut);
  // The field keeps the focus, so that taps and keys can be mixed, and no ring shows which digit was tapped last.
  pad.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("input", () => enter(input.value));

  async function onSubmit() {
    problem.textContent = "";
    input.readOnly = true;
    try {
      if (input.value.length !== pinLength) throw new Error("a PIN has six digits");
      await onPIN(input.value);
    } catch (error) {
      problem.textContent = sentence(/** @type {Error} */ (error).message);
    }
    Object.assign(input, { value: "", readOnly: false }).focus();
  }

  const form = showStep(dialog, { ...step, content: [input, pad], onSubmit });
  const problem = /** @type {HTMLElement} */ (form.querySelector(".problem"));
  // It has its place from the start, so that the keys do not move under a finger.
  input.after(problem);
  form.classList.add("pin-form");
  form.addEventListener("keydown", ({ key: typed }) => /^\d$/.test(typed) && input.focus());
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} [hint]
 */
export const pinField = (label, name, hint) => field(label, name, { type: "password", inputmode: "numeric" }, hint);

/**
 * The two fields in which a new PIN is chosen.
 * @param {string} name
 */
export const newPINFields = (name) => [
  pinField("New PIN", name, "Six digits, with no run or repeat."),
  pinField("The same PIN again", "again"),
];

/**
 * Returns a field's PIN, or throws a fault in that field.
 * @param {Record<string, string>} values
 * @param {string} name
 */
export function readPIN(values, name) {
  const pin = values[name].normalize("NFKC").replace(/[\s-]/g, "");
  if (!/^\d{6}$/.test(pin)) throw faultIn(name, "A PIN has six digits");
  return pin;
}

/**
 * Returns the PIN in `newPINFields`, or throws a fault in one of them.
 * @param {Record<string, string>} values
 * @param {string} name
 */
export function readNewPIN(values, name) {
  const pin = readPIN(values, name);
  if (digitsIn(values.again) !== pin) throw faultIn("again", "The two PINs differ. Type them again");
  return pin;
}

/**
 * Returns the person's name in the field `name`, or throws a fault in it.
 * @param {Record<string, string>} values
 */
export function readName(values) {
  const name = values.name.normalize().trim().replace(/\s+/g, " ");
  // The name goes into an address, where a browser would take dots alone for a folder.
  if (/^\.{0,2}$/.test(name)) throw faultIn("name", "Type a name");
  return name;
}
