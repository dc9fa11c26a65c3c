// Shows, in an order's dialog, its emails and webhooks that are stuck or were given up, and sends them again.
import { moment, request } from "./counter-shop.js";
import { path } from "../shared/api.js";
import { $, bind, confirmed, fill, sentence, showList } from "../shared/view.js";

/**
 * @typedef {object} Stuck
 * @property {string} consumer
 * @property {{cursor: number}} event
 * @property {string} reason
 * @property {string | null} retryAt Null once it is given up.
 */

/** The feed does not tell of deliveries, so an open dialog asks this often. */
const refreshMs = 3000;
const senders = new Map([
  ["notify-email", "Email to the customer"],
  ["notify-email-staff", "Email to staff"],
]);
let orderNumber = 0;
/** @type {(event: object) => string} */
let describeEvent;

/**
 * @param {HTMLElement} line
 * @param {Stuck} stuck
 */
function showLine(line, { consumer, event, reason, retryAt }) {
  const what = `${senders.get(consumer) ?? `Message to ${consumer}`} (${describeEvent(event)})`;
  fill(line, {
    what: `${what} ${retryAt ? "is stuck" : "was not sent"}.`,
    why: `${sentence(reason)}${retryAt ? ` Next try: ${moment(retryAt)}.` : ""}`,
  });
  const url = path`/api/queue/consumers/${consumer}`;
  bind(line.querySelector(".send-again"), `Send again: ${what}`, async () => {
    await request("POST", `${url}/retries`, { body: { event: event.cursor } });
    await refresh();
  });
  bind(line.querySelector(".dismiss"), `Dismiss: ${what}`, async () => {
    const texts = { title: "Dismiss this message?", detail: "It will never be sent.", yes: "Yes, dismiss", no: "Back" };
    if (!(await confirmed(texts))) return;
    await request("PUT", url, { body: { event: event.cursor } });
    await refresh();
  });
}

async function refresh() {
  const number = orderNumber;
  const { stuck } = await request("GET", path`/api/queue/stuck?order=${number}`);
  if (number === orderNumber) show(stuck);
}

/** @param {Stuck} stuck */
const key = (stuck) => `${stuck.consumer}/${stuck.event.cursor}`;

/** @param {Stuck[]} list */
function show(list) {
  showList($("#stuck"), list, { template: "#stuck-line", key, update: showLine });
  $("#stuck").hidden = list.length === 0;
}

/** A failure is passed over, since the page already says when the connection is lost. */
const refreshQuietly = () => refresh().catch(() => {});

/**
 * @param {number} number The order that the dialog is about to show.
 * @param {(event: object) => string} describe Puts an event into the words of the order's history.
 */
export function showStuckMessages(number, describe) {
  if (number !== orderNumber) show([]);
  orderNumber = number;
  describeEvent = describe;
  refreshQuietly();
}

setInterval(() => orderNumber > 0 && $("#order-dialog").open && refreshQuietly(), refreshMs);
