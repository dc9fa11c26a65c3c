// What this browser keeps of a list of favorites: the list as the shop last gave it, and the changes that wait.
import { randomKey } from "../shared/api.js";
import { stored } from "../shared/view.js";

/**
 * @typedef {object} Change
 * @property {string} secret Names the list.
 * @property {string} device
 * @property {number} n
 * @property {string} resort
 * @property {boolean} favorite
 * @property {number} place Orders the changes of all tabs.
 */
/** @typedef {{ resorts: string[], epoch: string, version: number }} List */

const mostWaiting = 1000;
// This many of the longest ids fit into a request.
const changesInRequest = 50;
// Each change has a key of its own, because tabs that rewrote one value could undo each other's changes.
const prefix = "favoriteChange:";
// Each load of the page is a new device. So no other tab, and no copy of this browser's data, can use its numbers.
const device = randomKey();
let lastNumber = 0;
/** @type {Map<string, Change>} The changes that the browser has refused to store. */
const unstored = new Map();
const lastList = stored("localStorage", "favoritesList");

/** @param {Change} change */
const keyOf = (change) => `${prefix}${change.device}:${change.n}`;

/** @returns {Change[]} */
function storedChanges() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => stored("localStorage", key).get()).filter(Boolean);
  } catch {
    return [];
  }
}

/** The changes of all tabs, oldest first. */
export function waitingChanges() {
  const changes = [...storedChanges(), ...unstored.values()];
  changes.sort((a, b) => a.place - b.place || a.device.localeCompare(b.device));
  return changes;
}

/** Whether closing the page would lose a change. */
export const hasUnstoredChanges = () => unstored.size > 0;

/**
 * @param {string} secret
 * @param {string} resort
 * @param {boolean} favorite
 */
export function addChange(secret, resort, favorite) {
  const earlier = waitingChanges();
  if (earlier.length >= mostWaiting) throw new Error("too many changes are waiting; connect to send them first");
  lastNumber += 1;
  const change = { secret, device, n: lastNumber, resort, favorite, place: (earlier.at(-1)?.place ?? 0) + 1 };
  try {
    localStorage.setItem(keyOf(change), JSON.stringify(change));
  } catch {
    unstored.set(keyOf(change), change);
  }
}

/** The oldest changes, as far as they are of one device and one list. */
export function nextBatch() {
  const changes = waitingChanges().slice(0, changesInRequest);
  const end = changes.findIndex((change) => change.device !== changes[0].device || change.secret !== changes[0].secret);
  return end < 0 ? changes : changes.slice(0, end);
}

/** @param {Change[]} changes */
export function removeChanges(changes) {
  for (const key of changes.map(keyOf)) if (!unstored.delete(key)) localStorage.removeItem(key);
}

/**
 * Keeps the shop's list, unless another tab has kept a newer one.
 * @param {string} secret
 * @param {List} list
 */
export function keepList(secret, { resorts, epoch, version }) {
  const kept = lastList.get();
  if (kept?.secret === secret && kept.epoch === epoch && kept.version > version) return;
  lastList.set({ secret, resorts, epoch, version });
}

/**
 * The ids on the list, with the waiting changes on top.
 * @param {string} secret
 * @returns {Set<string>}
 */
export function shownList(secret) {
  const changes = waitingChanges().filter((change) => change.secret === secret);
  const kept = lastList.get();
  const ids = new Set(kept?.secret === secret ? kept.resorts : []);
  for (const { resort, favorite } of changes) ids[favorite ? "add" : "delete"](resort);
  return ids;
}
