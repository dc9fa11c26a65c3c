// Puts all that the shop holds of a customer's orders into plain text, for giving to them.
import { call, path } from "./api.js";
import { itemMessage, itemTitle, itemToppings, lines } from "./order-text.js";
import { capitalized, count } from "./view.js";

/** @typedef {Record<string, any> & { number: number, status: string }} Order */
/** @typedef {{ at?: string, changes?: { field: string, from?: string }[] }} OrderEvent */
/** @typedef {{ order: Order, bill: { label: string, amount: string }[], events: OrderEvent[] }} OrderRecord */

/** @type {Record<string, string>} The fields that may say something about a person. */
const labels = {
  name: "Name",
  phone: "Phone",
  email: "Email",
  streetAddress: "Street",
  city: "City",
  zip: "Postal code",
  country: "Country",
  allergies: "Allergies",
  note: "Your note",
  staffNote: "The shop’s note",
  // Only a history has this one.
  itemTexts: "Messages and custom items",
};

/** @param {string} date Such as 2030-01-18. */
export const fullDate = (date) => new Date(date).toLocaleDateString([], { dateStyle: "medium", timeZone: "UTC" });

/**
 * @param {number} number
 * @returns {Promise<OrderRecord>}
 */
export async function fetchRecord(number) {
  const [{ order, displayZip, bill }, { events }] = await Promise.all([
    call("GET", path`/api/orders/${number}`),
    call("GET", path`/api/orders/${number}/history?details=true`),
  ]);
  return { order: { ...order, zip: displayZip }, bill, events };
}

/**
 * Nothing if there is no value. A value's further lines are indented, so that they cannot pass for other entries.
 * @param {string} label
 * @param {string | undefined} value
 */
const entry = (label, value) => value && `${label}: ${value.replaceAll("\n", "\n    ")}`;

/**
 * @param {string} title
 * @param {(string | undefined)[]} entries
 */
const part = (title, entries) => lines(...entries) && `${title}\n  ${lines(...entries).replaceAll("\n", "\n  ")}`;

/**
 * @param {OrderRecord} record
 * @param {(field: string) => boolean} isGiven
 * @param {(timestamp: string) => string} moment
 */
function orderText({ order, bill, events }, isGiven, moment) {
  const details = Object.entries(labels).map(([field, label]) => (isGiven(field) ? entry(label, order[field]) : ""));
  const items = order.items.map((/** @type {any} */ item) =>
    [itemTitle(item), itemToppings(item), itemMessage(item)].filter(Boolean).join("; "),
  );
  const reasons = (order.credits ?? []).map((/** @type {any} */ credit) => entry("Reason for a credit", credit.reason));
  const earlier = events.flatMap(({ at, changes = [] }) =>
    changes
      .filter(({ field }) => field in labels && isGiven(field))
      .map(({ field, from }) => entry(at ? `${labels[field]}, until ${moment(at)}` : labels[field], from)),
  );
  return lines(
    `ORDER ${order.number}`,
    entry("Placed", order.placedAt && moment(order.placedAt)),
    entry(`${capitalized(order.handover)} due`, [fullDate(order.dueDate), order.slot].filter(Boolean).join(", ")),
    entry("Status", order.status),
    part("Your details", details),
    part("Items", items),
    part("Bill and payments", [...bill.map(({ label, amount }) => entry(label, amount)), ...reasons]),
    part("Earlier details that are still kept", earlier),
  );
}

/** @param {OrderRecord} record */
export const hasStaffNote = ({ order, events }) =>
  Boolean(order.staffNote) || events.some(({ changes }) => changes?.some(({ field }) => field === "staffNote"));

/**
 * @param {OrderRecord[]} records
 * @param {Record<string, any>} shop
 * @param {boolean} withStaffNotes
 */
export function recordText(records, shop, withStaffNotes) {
  /** @param {string | number} time */
  const moment = (time) =>
    new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short", timeZone: shop.timeZone });
  /** @param {string} field */
  const isGiven = (field) => withStaffNotes || field !== "staffNote";
  const heading = lines(
    `Your details at ${shop.name}`,
    shop.address,
    [shop.phone, shop.email].filter(Boolean).join(" · "),
    `${count(records.length, "order")}, as of ${moment(Date.now())}`,
  );
  const notice = part("Privacy notice", [shop.privacyNotice]);
  const parts = [heading, ...records.map((record) => orderText(record, isGiven, moment)), notice];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
