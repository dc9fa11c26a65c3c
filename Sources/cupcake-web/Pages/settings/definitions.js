// What the editor knows of each setting. Its field, its faults and its lines in the history all come from here.

/** @typedef {import("./documents.js").Json} Json */
/** @typedef {import("./documents.js").Path} Path */

/**
 * @typedef {object} UnnamedList
 * @property {string} noun What one entry is called, with its article.
 * @property {(entry: Json, settings: Json) => string} words Says an entry.
 * @property {(list: Json[]) => Json[]} [tidied] Gives the entries in one form, if a file has several.
 */

/**
 * @typedef {object} Kind A sort of value, such as a price.
 * @property {(value: Json, settings: Json) => string} [words] Says a value.
 * @property {(path: Path, setting: Setting) => HTMLElement} [control] Edits it.
 * @property {(before: Json, after: Json, settings: Json) => string[]} [changes] Says what changed, in its own way.
 * @property {string} [noun] For a list of named things, what one is called. Their keys have definitions of their own.
 * @property {UnnamedList} [list] For a list of things without names.
 * @property {boolean} [isGroup] Whether the control is several, which a legend names.
 * @property {boolean} [isSwitch]
 * @property {Record<string, string>} [faults] The owner's words for the daemon's faults, by their code.
 */

/**
 * @typedef {object} Setting
 * @property {string} label
 * @property {Kind} kind
 * @property {string} [hint]
 * @property {string} [unset] What it means to leave it empty, such as "No limit".
 * @property {string} [warning] What to know before confirming a new value.
 * @property {boolean} [required]
 * @property {() => Json} [inherited] The value to show while it has none of its own.
 * @property {boolean} [redraws] Whether other parts of the screen depend on it.
 * @property {Record<string, string>} [faults] These come before those of its kind.
 */

/**
 * @typedef {object} Screen
 * @property {string} id Its address is `#id`, or `#id/INDEX` for one entry of a list.
 * @property {string | ((index: number) => string)} title
 * @property {(index: number) => import("./elements.js").Child[]} draw
 * @property {string} [parent] The screen that leads to it, if the list of screens does not.
 * @property {Record<string, Setting>} [settings] By their keys without indexes, such as `menu.flavors.name`.
 * @property {(field: string) => string} [addressOf] Where a field of these settings is, if not at `#id`.
 */

/** @type {Map<string, {setting: Setting, screen: Screen}>} */
const definitions = new Map();

/** @param {Screen} screen */
export function define(screen) {
  for (const [key, setting] of Object.entries(screen.settings ?? {})) definitions.set(key, { setting, screen });
}

/** @param {Path} path */
export const settingAt = (path) => definitions.get(path.filter((key) => typeof key === "string").join("."))?.setting;

/**
 * This field's name, and then those of the fields that hold it.
 * @param {string} field
 * @returns {string[]}
 */
export function enclosingFields(field) {
  const outer = field.replace(/[.[][^.[]*$/, "");
  return outer === field ? [field] : [field, ...enclosingFields(outer)];
}

/** @param {string} field As the daemon names it in a fault. */
export const definitionOf = (field) =>
  enclosingFields(field)
    .map((name) => definitions.get(name.replace(/\[\d+\]/g, "")))
    .find(Boolean);

/** @param {string} field */
export function addressOf(field) {
  const screen = definitionOf(field)?.screen;
  return screen && (screen.addressOf?.(field) ?? screen.id);
}
