// Shows what a change would do, and asks whether to make it.
import { call } from "../shared/api.js";
import { count } from "../shared/view.js";
import { dateText } from "./days.js";
import { bullets, byId, make, present, remark } from "./elements.js";
import { tickBox } from "./kinds.js";

/** @typedef {import("./changes.js").Line} Line */

const mostOrdersShown = 20;

// The second half of a double tap on Save could land on Confirm.
byId("confirm").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

/** @param {Line[]} lines */
export const changeList = (lines) =>
  lines.length > 0 ? bullets(lines.map(({ text }) => text)) : remark("Nothing that customers or staff would notice.");

/** @param {number} number */
async function orderText(number) {
  const { order } = await call("GET", `/api/orders/${number}`);
  const due = [dateText(order.dueDate, { weekday: "short", day: "numeric", month: "short" }), order.slot];
  return [`#${number} ${order.name}`, due.filter(Boolean).join(" "), order.phone || order.email]
    .filter(Boolean)
    .join(" · ");
}

/** @param {{affected: number[], affectedIsPartial?: boolean}} preview */
async function affectedOrders({ affected, affectedIsPartial }) {
  const partial = affectedIsPartial && remark("Not every open order could be checked, so others may be affected.");
  if (affected.length === 0) return partial || remark("No open order is affected.");
  const texts = await Promise.all(affected.slice(0, mostOrdersShown).map(orderText));
  const rest = affected.slice(mostOrdersShown).map((number) => `#${number}`);
  return make(
    "div",
    { id: "affected", class: "caution" },
    make("h3", {}, `This affects ${count(affected.length, "open order")}`),
    bullets(rest.length > 0 ? [...texts, rest.join(", ")] : texts),
    make(
      "p",
      {},
      "Orders stay as they were placed. If you cannot make one, tell the customer and change it at the counter.",
    ),
    partial,
  );
}

/**
 * Resolves to true if the owner confirms.
 * @param {object} change
 * @param {string} change.title
 * @param {Line[]} change.lines
 * @param {Line[]} change.byOthers What was saved elsewhere while the owner was typing.
 * @param {{affected: number[], affectedIsPartial?: boolean}} change.preview
 * @returns {Promise<boolean>}
 */
export async function review({ title, lines, byOthers, preview }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("review"));
  const confirm = /** @type {HTMLButtonElement} */ (byId("confirm"));
  const [doubtful, others] = [true, false].map((wanted) => lines.filter((line) => Boolean(line.isDoubtful) === wanted));
  const agreement = tickBox("", false, (isOn) => (confirm.disabled = !isOn));
  const parts = [
    doubtful.length > 0 &&
      make(
        "div",
        { id: "doubtful", class: "caution" },
        make("h3", {}, "Is this price right?"),
        changeList(doubtful),
        make("p", {}, "That is a change of ten times or more. Check the decimal point."),
        make("label", { class: "chip" }, agreement, "Yes, I mean it"),
      ),
    (others.length > 0 || lines.length === 0) && make("div", { id: "changes" }, changeList(others)),
    ...lines.map(({ warning }) => warning && make("p", { class: "caution" }, warning)),
    await affectedOrders(preview),
    byOthers.length > 0 &&
      make(
        "div",
        { id: "by-others", class: "caution" },
        make("h3", {}, "Saved by someone else meanwhile"),
        changeList(byOthers),
        make("p", {}, "Your changes go on top of these."),
      ),
  ];
  byId("review-title").textContent = title;
  byId("review-body").replaceChildren(...present(parts));
  confirm.disabled = doubtful.length > 0;
  dialog.returnValue = "";
  dialog.showModal();
  byId("review-title").focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}
