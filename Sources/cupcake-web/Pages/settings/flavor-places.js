// Apps order a flavor by its place in the list. So once the shop has orders, each flavor keeps its place.
import { call } from "../shared/api.js";
import { patched, same, valueAt } from "./documents.js";
import { listAt, listingKeys, set, state } from "./draft.js";

/** @typedef {import("./documents.js").Json} Json */

const flavors = ["menu", "flavors"];

/** For each place, the last flavor that had it. */
async function lastHolders() {
  /** @type {Json[]} */
  const holders = [];
  let before;
  do {
    /** @type {Json} */
    const page = await call("GET", `/api/settings/history${before ? `?before=${before}` : ""}`);
    for (const { changes } of page.history) holders.push(...(valueAt(changes, flavors) ?? []).slice(holders.length));
    before = page.next;
  } while (before);
  return holders;
}

/**
 * Puts flavors that were dropped back in their places, off the menu, if that may be why the draft was refused.
 * A file may have cut the list short, or the first order may have come after one was deleted here.
 * Returns whether it changed anything.
 * @param {{field: string, code: string}[]} faults
 */
export async function restorePlaces(faults) {
  const names = listingKeys.flatMap((key) => listAt(["menu", key])).map(({ name }) => name.toLowerCase());
  const isMisplaced = faults.some(({ field, code }) => code === "disagreement" && /^menu\.flavors.*name$/.test(field));
  if (!isMisplaced || new Set(names).size < names.length) return false;
  const drafted = listAt(flavors);
  const placed = (await lastHolders()).map(
    ({ name, allergens }) =>
      drafted.find((entry) => (entry.$savedName ?? entry.name) === name) ?? {
        ...(state.saved.menu.flavors.find((/** @type {Json} */ entry) => entry.name === name) ?? { name, allergens }),
        retired: true,
      },
  );
  set(flavors, [...placed, ...drafted.filter((entry) => !placed.includes(entry))]);
  return !same(drafted, listAt(flavors));
}

/**
 * The settings from before the last change, in a form that the daemon will take now.
 * @param {Json} undo
 */
export function undone(undo) {
  const former = structuredClone(patched(state.stored, undo));
  for (const key of listingKeys) {
    /** @type {Json[][]} */
    const [old, now] = [former, state.stored].map((settings) => valueAt(settings, ["menu", key]) ?? []);
    // Taking back a renaming is a renaming too.
    for (const entry of old.filter(({ name }) => !now.some((other) => other.name === name))) {
      const renamed = now.find(({ was }) => was === entry.name);
      if (renamed) entry.was = renamed.name;
    }
    // A flavor that was added keeps its place, and is taken off the menu instead.
    if (key === "flavors" && state.hasOrders && old.length > 0) {
      old.push(...now.slice(old.length).map((entry) => ({ ...entry, retired: true })));
    }
  }
  return former;
}
