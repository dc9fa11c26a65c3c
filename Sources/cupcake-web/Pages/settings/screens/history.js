// Who changed what, and the undoing of the last change.
import { call, getWithRetries } from "../../shared/api.js";
import { describe } from "../changes.js";
import { momentText } from "../days.js";
import { patched } from "../documents.js";
import { redraw, refresh, state } from "../draft.js";
import { button, buttons, card, make, remark } from "../elements.js";
import { undone } from "../flavor-places.js";
import { changeList } from "../review.js";
import { faultWords, propose } from "../saving.js";

/** @typedef {import("../documents.js").Json} Json */

const linesUnfolded = 6;

/** @param {Json} change */
async function undoChange({ revision, undo }) {
  function plan() {
    if (state.revision !== revision) throw new Error("somebody has made another change since, so nothing was undone");
    return { before: state.stored, after: undone(undo) };
  }
  await propose("Undo the last change?", plan, "The change is undone.").catch((error) => {
    if (!error.fields?.length) throw error;
    const isFlavor = error.fields[0].field.startsWith("menu.flavors") && error.fields[0].code === "disagreement";
    const flavorsStay = "Once the shop has orders, flavors cannot be replaced. Change them under Menu";
    throw new Error(`that cannot be undone. ${isFlavor ? flavorsStay : faultWords(error.fields[0])}`);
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
  const lines = describe(before, after);
  const rest = lines.slice(linesUnfolded);
  return make(
    "article",
    { class: "card stack change" },
    make("h2", {}, who, " ", make("small", {}, when)),
    changeList(lines.slice(0, linesUnfolded)),
    rest.length > 0 && make("details", {}, make("summary", {}, `And ${rest.length} more`), changeList(rest)),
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
