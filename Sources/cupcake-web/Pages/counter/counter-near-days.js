// The order editor's buttons for the next days that can take an order, which save opening a calendar.
import { request, state } from "./counter-shop.js";
import { $, showRows } from "../shared/view.js";

/** @typedef {{day: string, handovers: string[]}} Day */

const mostShown = 6;
const field = $("#editor-day");
/** @type {Day[]} */
let days = [];

/** @param {string} date */
function shortName(date) {
  const weekday = new Date(date).toLocaleDateString("en", { weekday: "short", timeZone: "UTC" });
  return date === state.today ? "Today" : `${weekday} ${Number(date.slice(8))}`;
}

/** @param {string} date */
function choose(date) {
  field.value = date;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export function showNearDays() {
  const open = days.filter(({ handovers }) => handovers.includes($("#editor-handover").value)).slice(0, mostShown);
  showRows($("#near-days"), open, "#near-day", (/** @type {HTMLElement} */ button, /** @type {Day} */ { day }) => {
    const ariaPressed = String(day === field.value);
    Object.assign(button, { textContent: shortName(day), ariaPressed, onclick: () => choose(day) });
  });
}

/** The calendar still works if this fails, so a failure is passed over. */
export async function loadNearDays() {
  ({ days } = await request("GET", "/api/days").catch(() => ({ days: [] })));
}
