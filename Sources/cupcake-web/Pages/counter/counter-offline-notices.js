// Says that there is no connection, how many taps wait for it, and which of them came to nothing.
import { statusName } from "./counter-describe.js";
import { allTaps, dropTaps, isWaiting } from "./counter-offline-taps.js";
import { button, element } from "../shared/dialogs.js";
import { session } from "../shared/staff.js";
import { $, count, sentence } from "../shared/view.js";

/** @typedef {import("./counter-offline-taps.js").Tap} Tap */

const summary = element("p", { role: "status" });
const list = element("ul", { "aria-live": "polite" });
$("#view-problem").before(element("div", { id: "offline" }, summary, list));

/** @param {Tap} tap */
function noticeText({ number, handover, change, by, outcome }) {
  const person = by ?? "The staff token";
  const tapped = `“${statusName(change.status, handover)}”${by === session.name ? "" : ` by ${person}`}`;
  if (!outcome) return `#${number}: ${tapped} was not sent. It waits until ${person} signs in here again.`;
  if (outcome.isAmended) return `#${number}: ${tapped} was sent, but the order had been changed meanwhile. Check it.`;
  if (!outcome.status) return `#${number}: ${tapped} was refused. ${sentence(outcome.message)}`;
  return `#${number}: ${tapped} no longer applied, since the order was “${statusName(outcome.status, handover)}”.`;
}

/** @param {Tap} tap */
function notice(tap) {
  function dismiss() {
    dropTaps(({ id }) => id === tap.id);
    row.remove();
  }
  const control = button("Dismiss", dismiss, { "aria-label": `Dismiss, order ${tap.number}` });
  const row = element("li", {}, element("span", {}, noticeText(tap)), control);
  return row;
}

/** @param {boolean} isOffline */
export function showNotices(isOffline) {
  const taps = allTaps();
  const waiting = taps.filter(isWaiting).length;
  const state = waiting > 0 ? `${count(waiting, "tap is", "taps are")} waiting.` : "Taps are sent when it is back.";
  summary.textContent = isOffline ? `No connection. You can move today’s orders on, but money waits. ${state}` : "";
  const rows = taps.filter((tap) => !isWaiting(tap)).map(notice);
  if (rows.map((row) => row.textContent).join("") !== list.textContent) list.replaceChildren(...rows);
}
