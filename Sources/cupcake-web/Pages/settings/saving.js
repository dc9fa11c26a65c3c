// Previews a change, has the owner confirm it, and saves it.
import { call, Refusal } from "../shared/api.js";
import { count, faultText, toast } from "../shared/view.js";
import { describe } from "./changes.js";
import { addressOf, definitionOf } from "./definitions.js";
import { keysOf, patchBetween } from "./documents.js";
import { events, finished, redraw, refresh, state, typingFaults } from "./draft.js";
import { restorePlaces } from "./flavor-places.js";
import { uploads } from "./photos.js";
import { review } from "./review.js";

/** @typedef {import("./documents.js").Json} Json */
/** @typedef {{field: string, code: string, message: string}} Fault */

let isBusy = false;

/**
 * If somebody else saves first, the change is planned again on top of theirs, and shown again.
 * @param {string} title
 * @param {() => {before: Json, after: Json, draft?: Json}} plan With `draft` if the change is made from that.
 * @param {string} done What to say afterwards.
 */
export async function propose(title, plan, done) {
  if (isBusy) return;
  isBusy = true;
  const start = finished(state.saved);
  try {
    while (!(await attemptChange(title, plan(), describe(start, finished(state.saved)), done))) await refresh();
  } finally {
    isBusy = false;
    redraw();
  }
}

/**
 * Returns false if the settings have changed since they were fetched.
 * @param {string} title
 * @param {{before: Json, after: Json, draft?: Json}} change
 * @param {import("./changes.js").Line[]} byOthers
 * @param {string} done
 */
async function attemptChange(title, { before, after, draft }, byOthers, done) {
  const body = { revision: state.revision, changes: patchBetween(before, after) };
  /** @param {string} query */
  const send = (query) => call("PATCH", `/api/settings${query}`, /** @type {any} */ ({ body }));
  try {
    const preview = await send("?preview=true");
    // Nothing is left to change if an earlier attempt was saved but its reply was lost.
    if (keysOf(body.changes).length > 0) {
      if (!(await review({ title, lines: describe(before, after), byOthers, preview }))) return true;
      await send("");
    }
  } catch (error) {
    if (error instanceof Refusal && /** @type {Json} */ (error).code === "conflict") return false;
    throw error;
  }
  await refresh(draft);
  toast(done);
  return true;
}

/** @param {Fault} fault */
export function faultWords(fault) {
  const setting = definitionOf(fault.field)?.setting;
  const own = setting?.faults?.[fault.code] ?? setting?.kind.faults?.[fault.code];
  return own ?? faultText(setting?.label ?? fault.field, /** @type {Json} */ (fault));
}

/** @param {Map<string, string>} faults */
function pointOut(faults) {
  state.faults = faults;
  const placeless = [...faults].filter(([field]) => !addressOf(field)).map(([, text]) => text);
  toast(`Nothing was saved. ${placeless.join(" ") || `Please correct ${count(faults.size, "field")}.`}`);
  events.dispatchEvent(new Event("faults"));
}

const planOfDraft = () => ({
  before: finished(state.saved),
  after: finished(state.draft),
  draft: structuredClone(state.draft),
});

/** @returns {Promise<void>} */
export async function saveDraft() {
  await uploads;
  state.faults.clear();
  if (typingFaults().size > 0) return pointOut(typingFaults());
  try {
    await propose("Save these changes?", planOfDraft, "Saved. Customers see it now.");
  } catch (error) {
    /** @type {Fault[]} */
    const faults = /** @type {Json} */ (error).fields ?? [];
    if (faults.length === 0) throw error;
    if (await restorePlaces(faults)) return saveDraft();
    // Where a field has several faults, the first is the cause.
    const causes = faults.filter((fault) => fault === faults.find(({ field }) => field === fault.field));
    pointOut(new Map(causes.map((fault) => [fault.field, faultWords(fault)])));
  }
}
