// Who changed what, and the undoing of the last change.
import { call, getWithRetries } from "../../shared/api.js";
import { describe } from "../changes.js";
import { momentText } from "../days.js";
import { patched, valueAt } from "../documents.js";
import { listingKeys, redraw, refresh, state } from "../draft.js";
import { button, buttons, card, make, remark } from "../elements.js";
import { changeList } from "../review.js";
import { faultWords, propose } from "../saving.js";

/** @typedef {import("../documents.js").Json} Json */

/**
 * The settings from before a change, in a form that the daemon will take now.
 * @param {Json} undo
 */
function undone(undo) {
  const former = structuredClone(patched(state.stored, undo));
  for (const key of listingKeys) {
    /** @type {Json[][]} */
    const [old, now] = [former, state.stored].map((settings) => valueAt(settings, ["menu", key]) ?? []);
    // Taking back a renaming is a renaming too.
    for (const entry of old.filter(({ name }) => !now.some((other) => other.name === name))) {
      const renamed = now.find(({ was }) => was === entry.name);
      if (renamed) entry.was = renamed.name;
    }
    // A flavor keeps its place for good once the shop has orders, so one that was added is taken off the menu instead.
    if (key === "flavors" && state.hasOrders && old.length > 0)
      old.push(...now.slice(old.length).map((entry) => ({ ...entry, retired: true })));
  }
  return former;
}

/** @param {Json} change */
async function undoChange({ revision, undo }) {
  function plan() {
    if (state.revision !== revision) throw new Error("somebody has made another change since, so nothing was undone");
    return { before: state.stored, after: undone(undo) };
  }
  await propose("Undo the last change?", plan, "The change is undone.").catch((error) => {
    if (!error.fields?.length) throw error;
    const isFlavor = error.fields[0].field.startsWith("menu.flavors") && error.fields[0].code === "disagreement";
    throw new Error(
      `that cannot be undone. ${isFlavor ? "The shop has taken orders since it had those flavors." : faultWords(error.fields[0])}`,
    );
  });
}

/**
 * @param {Json} change
 * @param {Json} before
 * @param {Json} after
 */
function changeCard(change, before, after) {
  const who = change.fromFile ? "The settings file" : (change.by ?? "Somebody");
  const when = change.at && momentText(change.at, state.stored.shop?.timeZone ?? undefined);
  return make(
    "article",
    { class: "card stack change" },
    make("h2", {}, who, " ", make("small", {}, when)),
    changeList(describe(before, after)),
    change.revision === state.revision && buttons(button("Undo this change", () => undoChange(change))),
  );
}

/**
 * Adds a page of changes. Each one's undo gives the settings that the one before it left.
 * @param {HTMLElement} list
 * @param {{settings: Json, before?: number, most?: number}} page
 */
async function addPage(list, { settings, before, most }) {
  const { history, next } = await (before
    ? call("GET", `/api/settings/history?before=${before}`)
    : getWithRetries("/api/settings/history"));
  if (!before && history[0]?.revision > state.revision) return refresh().then(redraw);
  let after = settings;
  for (const change of history.slice(0, most)) {
    const former = patched(after, change.undo);
    list.append(changeCard(change, former, after));
    after = former;
  }
  if (history.length === 0) list.append(card("", remark("Nothing has been changed yet.")));
  if (!next || most) return;
  const older = button("Show older changes", async () => {
    older.disabled = true;
    await addPage(list, { settings: after, before: next })
      .then(() => older.remove())
      .finally(() => (older.disabled = false));
  });
  list.append(older);
}

/** @param {number} [most] */
export function latestChanges(most) {
  const list = make("div", { class: "stack" });
  addPage(list, { settings: state.stored, most });
  return list;
}

/** @type {import("../definitions.js").Screen} */
export const history = { id: "history", title: "History and undo", draw: () => [latestChanges()] };
