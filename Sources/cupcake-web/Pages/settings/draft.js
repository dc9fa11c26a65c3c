// The settings as they are saved, and the owner's unsaved copy of them.
//
// A control changes only its own key of the copy, and saving sends only the difference. So a setting that the editor
// has no control for stays as it is. The copy has two marks that are never sent: `$savedName` on each flavor and
// product, and `{$typed, $fault}` in place of a value that could not be read, so that typing survives until it is put
// right.
import { getWithRetries } from "../shared/api.js";
import { staffStored } from "../shared/staff.js";
import { descendants, fieldName, isObject, keysOf, merged, patchBetween, setValue, valueAt } from "./documents.js";

/** @typedef {import("./documents.js").Json} Json */
/** @typedef {import("./documents.js").Path} Path */

export const state = {
  revision: 0,
  /** @type {Json} As the daemon has them: only what has been set. */
  stored: {},
  /** @type {Json} The same with their defaults, in the form that the editor edits. */
  saved: {},
  /** @type {Json} */
  draft: {},
  /** @type {Map<string, string>} What is wrong, by the field's name. */
  faults: new Map(),
  /** @type {Json} The `shop` of `/api/menu`: what customers are told now. */
  shop: {},
  hasOrders: false,
  today: "",
};

/** "edit" follows each change to the draft, "redraw" asks for a new drawing, and "faults" follows a refused save. */
export const events = new EventTarget();
export const redraw = () => events.dispatchEvent(new Event("redraw"));

const backup = staffStored("sessionStorage", "settings-draft");
export const listingKeys = ["flavors", "products"];

/** @param {Path} path */
export const get = (path) => valueAt(state.draft, path);

/**
 * @param {Path} path
 * @returns {Json[]}
 */
export const listAt = (path) => get(path) ?? [];

/**
 * @param {Path} path
 * @param {Json} value
 */
export function set(path, value) {
  setValue(state.draft, path, value);
  // A change to a list moves its entries, so their faults go too.
  const name = fieldName(path);
  for (const field of state.faults.keys()) {
    if (field === name || field.startsWith(`${name}[`) || field.startsWith(`${name}.`)) state.faults.delete(field);
  }
  keep();
}

/**
 * Sets a list, and leaves an empty one out unless the saved settings have it so.
 * @param {Path} path
 * @param {Json[]} list
 */
export const setList = (path, list) =>
  set(path, list.length > 0 || valueAt(state.saved, path)?.length === 0 ? list : undefined);

function keep() {
  backup.set(isChanged() ? { saved: state.saved, draft: state.draft } : null);
  events.dispatchEvent(new Event("edit"));
}

export const isChanged = () => keysOf(patchBetween(state.saved, state.draft)).length > 0;

export function discard() {
  state.draft = structuredClone(state.saved);
  state.faults.clear();
  keep();
}

/**
 * @param {string} text
 * @param {string} fault
 */
export const unreadable = (text, fault) => ({ $typed: text, $fault: fault });

/** @param {Json} value */
export const isUnreadable = (value) => isObject(value) && "$typed" in value;

export const typingFaults = () =>
  new Map(
    descendants(state.draft)
      .filter(({ value }) => isUnreadable(value))
      .map(({ path, value }) => [fieldName(path), value.$fault]),
  );

/**
 * Fetches the settings, and carries over to them what the draft has changed since the ancestor.
 * @param {Json} ancestor
 */
export async function refresh(ancestor = state.saved) {
  const urls = ["/api/settings", "/api/menu", "/api/orders?limit=1", "/api/today"];
  const [{ settings, revision }, inForce, { orders }, { today }] = await Promise.all(urls.map(getWithRetries));
  const saved = editable(settings, inForce);
  const draft = structuredClone(merged(ancestor, state.draft, saved));
  Object.assign(state, {
    revision,
    stored: settings,
    saved,
    draft,
    shop: inForce.shop,
    hasOrders: orders.length > 0,
    today,
  });
  keep();
}

/** Starts from what was being typed in this tab before a reload. */
export function load() {
  Object.assign(state, backup.get());
  return refresh();
}

/**
 * @param {Json} settings
 * @param {Json} inForce The reply of `/api/menu`, which has the defaults, and words such as `pickup` in one spelling.
 */
function editable(settings, { menu, shop }) {
  const copy = structuredClone(settings);
  for (const key of ["currency", "cakeCents", "frostingCents", "sprinklesCents", "minQuantity", "maxQuantity"]) {
    setValue(copy, ["menu", key], menu[key]);
  }
  for (const key of ["name", "handovers", "pages", "requiredContact"]) setValue(copy, ["shop", key], shop[key]);
  if (shop.defaultCountry) copy.orders = { ...copy.orders, defaultCountry: shop.defaultCountry };
  copy.menu.flavors ??= menu.flavors.map((/** @type {Json} */ { name, surchargeCents }) => ({ name, surchargeCents }));
  for (const listing of listingKeys.flatMap((key) => copy.menu[key] ?? [])) listing.$savedName = listing.name;
  copy.shop.deliveryZones &&= groupedZones(copy.shop.deliveryZones);
  return copy;
}

/** @param {Json[]} zones A file may list bare codes. Each run of those is one zone at the usual fee. */
export function groupedZones(zones) {
  /** @type {Json[]} */
  const groups = [];
  zones.forEach((zone, index) => {
    if (typeof zone !== "string") groups.push(zone);
    else if (typeof zones[index - 1] === "string") groups[groups.length - 1].codes.push(zone);
    else groups.push({ codes: [zone] });
  });
  return groups;
}

/** @param {Json} edited Gives the settings in the form that the daemon takes. */
export function finished(edited) {
  const copy = structuredClone(edited);
  for (const listing of listingKeys.flatMap((key) => copy.menu[key] ?? [])) {
    if (listing.$savedName && listing.$savedName !== listing.name) listing.was = listing.$savedName;
    delete listing.$savedName;
  }
  // The daemon needs one flavor, even in a shop that sells no cupcakes.
  if (!copy.menu.flavors?.length) copy.menu.flavors = [{ name: "Cupcake", retired: true }];
  return copy;
}
