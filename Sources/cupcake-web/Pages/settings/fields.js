// Fields that edit the draft, lists of them, and the faults beside them.
import { bind } from "../shared/view.js";
import { enclosingFields, settingAt } from "./definitions.js";
import { fieldName } from "./documents.js";
import { get, isUnreadable, listAt, redraw, set, setList, state } from "./draft.js";
import { button, icon, iconButton, make } from "./elements.js";

/** @typedef {import("./documents.js").Json} Json */
/** @typedef {import("./documents.js").Path} Path */
/** @typedef {import("./definitions.js").Setting} Setting */
/** @typedef {import("./elements.js").Child} Child */

let lastId = 0;

/**
 * The place for the faults of a field, and of those inside it that have no place of their own.
 * @param {Path} path
 */
export const faultNote = (path) =>
  make("p", { class: "fault", id: `fault-${++lastId}`, "data-field": fieldName(path) });

/**
 * @param {Path} path
 * @param {Partial<Setting>} differences From the setting's definition.
 */
export function field(path, differences = {}) {
  const setting = /** @type {Setting} */ ({ ...settingAt(path), ...differences });
  const { kind, label } = setting;
  const control = /** @type {HTMLElement} */ (kind.control?.(path, setting));
  const id = `field-${++lastId}`;
  const hint = setting.hint ? make("small", { id: `${id}-hint` }, setting.hint) : undefined;
  const note = faultNote(path);
  const element = kind.isGroup
    ? make("fieldset", { class: "field" }, make("legend", {}, label), control, hint, note)
    : make(
        "div",
        { class: kind.isSwitch ? "field switch" : "field" },
        make("label", { for: id }, label),
        control,
        hint,
        note,
      );
  const described = kind.isGroup
    ? element
    : /** @type {HTMLElement} */ (element.querySelector("input, select, textarea"));
  described.id = id;
  described.setAttribute("aria-describedby", `${hint?.id ?? ""} ${note.id}`.trim());
  element.addEventListener("change", () => {
    const value = get(path);
    if (isUnreadable(value) && value.$typed) state.faults.set(fieldName(path), value.$fault);
    if (setting.redraws) redraw();
    else showFaults();
  });
  return element;
}

/** Puts each fault in the nearest place that the screen has for it, and returns the first of those places. */
export function showFaults() {
  const notes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".fault[data-field]")]);
  const texts = new Map();
  for (const [name, text] of state.faults) {
    const place = enclosingFields(name).find((outer) => notes.some((note) => note.dataset.field === outer));
    if (!texts.has(place)) texts.set(place, text);
  }
  for (const note of notes) {
    note.textContent = texts.get(note.dataset.field) ?? "";
    const control = document.querySelector(`:not(fieldset)[aria-describedby~="${note.id}"]`);
    control?.setAttribute("aria-invalid", String(note.textContent !== ""));
    if (note.textContent) note.closest("details")?.setAttribute("open", "");
  }
  return notes.find((note) => note.textContent);
}

/**
 * Changes a list, and draws the screen again.
 * @param {Path} path
 * @param {(list: Json[]) => unknown} change
 * @param {boolean} keepsEmpty Whether an empty list means something other than no list.
 */
export function editList(path, change, keepsEmpty = false) {
  const list = [...listAt(path)];
  change(list);
  (keepsEmpty ? set : setList)(path, list);
  redraw();
}

/**
 * The entries of a list, each with a button that removes it, and a button that adds one.
 * @param {Path} path
 * @param {object} options
 * @param {string} options.noun What one entry is called, with its article: "an extra".
 * @param {() => Json} options.blank Makes a new entry.
 * @param {(path: Path, entry: Json) => Child[]} options.draw
 * @param {(entry: Json) => boolean} [options.only] Chooses the entries to show.
 * @param {boolean} [options.isOrdered] Whether customers see them in this order.
 * @param {boolean} [options.keepsEmpty] Whether an empty list means something other than no list.
 */
export function entries(path, { noun, blank, draw, only = () => true, isOrdered = false, keepsEmpty = false }) {
  const shown = listAt(path).filter(only);
  const rows = listAt(path).map((entry, index) => {
    if (!only(entry)) return undefined;
    const name =
      (typeof entry.name === "string" && entry.name) || `${noun.replace(/^an? /, "")} ${shown.indexOf(entry) + 1}`;
    const raise = () => editList(path, (list) => list.splice(index - 1, 0, ...list.splice(index, 1)));
    const remove = make(
      "button",
      { type: "button", class: "icon remover" },
      icon("bin"),
      make("span", {}, "Remove ", name),
    );
    bind(remove, `Remove ${name}`, () => editList(path, (list) => list.splice(index, 1), keepsEmpty));
    const tools = [remove, isOrdered && index > 0 && iconButton("up", `Move ${name} up`, raise)];
    const fields = make("div", { class: "stack" }, draw([...path, index], entry), faultNote([...path, index]));
    return make("li", { class: "entry" }, fields, make("div", { class: "entry-tools" }, tools));
  });
  function add() {
    editList(path, (list) => list.push(blank()));
    const added = document.querySelector(`[data-field="${CSS.escape(fieldName([...path, listAt(path).length - 1]))}"]`);
    /** @type {HTMLElement | null | undefined} */ (
      added?.parentElement?.querySelector("input, select, textarea")
    )?.focus();
  }
  const list = shown.length > 0 && make("ul", { class: "entries" }, rows);
  return make("div", { class: "stack" }, list, faultNote(path), button(`Add ${noun}`, add, { class: "adder" }));
}

/**
 * Fields that few owners need, folded away. They stay open when the screen is drawn again.
 * @param {Path} path What they belong to.
 * @param {string} title
 * @param {Child[]} children
 */
export const folded = (path, title, ...children) =>
  make(
    "details",
    { "data-fold": fieldName(path) },
    make("summary", {}, title),
    make("div", { class: "stack" }, children),
  );
