// Starts, finishes or prints all the orders of a slot or a day at once.
import { showLabels, showTickets } from "./counter-slips.js";
import { state } from "./counter-shop.js";
import { setStatusOfAll } from "./counter-status.js";
import { $, attempt, count, day, fill } from "../shared/view.js";

/**
 * @typedef {object} Order
 * @property {number} number
 * @property {string} status
 * @property {string} dueDate
 * @property {boolean} [held]
 * @property {boolean} [awaitingPayment]
 * @property {object[]} [clashes]
 */

const dialog = $("#bulk-dialog");
/** @type {Order[]} The orders as they were when the dialog opened. One that arrives later is left alone. */
let orders = [];

/** @param {Order[]} some */
const numbers = (some) => some.map((order) => `#${order.number}`).join(", ");
const toStart = () => orders.filter((order) => order.status === "accepted" && !order.held);
const baking = () => orders.filter((order) => order.status === "preparing");
const toPrint = () => orders.filter((order) => order.status !== "cancelled");

/**
 * @param {string} title
 * @param {Order[]} chosen
 */
export function openBulk(title, chosen) {
  orders = chosen.filter((order) => !order.awaitingPayment);
  const unpaid = chosen.filter((order) => order.awaitingPayment);
  const [waiting, started, printed] = [toStart().length, baking().length, toPrint().length];
  const early = toStart().find((order) => order.dueDate > String(state.today));
  const held = orders.filter((order) => order.held);
  const clashing = toPrint().filter((order) => order.clashes?.length);
  const details = [
    `${count(printed, "order")}.`,
    early && `Not due until ${day(early.dueDate)}.`,
    held.length > 0 && `Held, and so not started: ${numbers(held)}.`,
    unpaid.length > 0 && `Awaiting payment, and so left out: ${numbers(unpaid)}.`,
  ];
  fill(dialog, {
    title,
    detail: details.filter(Boolean).join(" "),
    clash: clashing.length > 0 ? `CLASH in ${numbers(clashing)}` : "",
    start: waiting > 0 ? `Start ${count(waiting, "order")}` : "",
    finish: started > 0 ? `Finish ${count(started, "order")} now baking` : "",
    skip: waiting > 0 ? `Mark all ${waiting + started} ready (${waiting} not started)` : "",
    tickets: printed > 0 ? `Print ${count(printed, "ticket")}` : "",
    labels: printed > 0 ? `Print ${count(printed, "label")}` : "",
  });
  showTickets(toPrint());
  dialog.showModal();
}

/**
 * @param {Order[]} some
 * @param {string} status
 */
function move(some, status) {
  dialog.close();
  attempt(() => setStatusOfAll(some, status));
}

/** @param {(orders: Order[]) => void} showSlips */
function printAll(showSlips) {
  showSlips(toPrint());
  print();
}

/**
 * The dialog may open under a finger, so the second half of a double tap is ignored.
 * @param {string} selector
 * @param {() => void} action
 */
function onTap(selector, action) {
  $(selector).addEventListener("click", (/** @type {MouseEvent} */ { detail }) => detail < 2 && action());
}

onTap("#bulk-start", () => move(toStart(), "preparing"));
onTap("#bulk-finish", () => move(baking(), "ready"));
onTap("#bulk-skip", () => move([...baking(), ...toStart()], "ready"));
onTap("#bulk-tickets", () => printAll(showTickets));
onTap("#bulk-labels", () => printAll(showLabels));
