// The takings' list of refunds, credits and voids.
import { author } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { amount, request, withQuery } from "./counter-shop.js";
import { showTable } from "../shared/tables.js";
import { $, bind, capitalized, day, fill, showRows } from "../shared/view.js";

/**
 * @typedef {object} Entry
 * @property {string} day
 * @property {number} number
 * @property {"refunded" | "credited" | "voided" | "card"} kind
 * @property {string} currency
 * @property {string} by
 * @property {boolean} byCustomer
 * @property {string} [reason]
 * @property {number} revenueCents
 * @property {{method: string, cents: number}[]} payments
 *
 * @typedef {{entries: Entry[], isCut: boolean}} Corrections
 */

const maxEntries = 1000;
const nouns = { credited: "Credit", refunded: "Refund", voided: "Void", card: "Card" };
const headings = {
  credited: "Credits, with their refunds", refunded: "Other refunds", voided: "Voids",
  card: "Pending and failed refunds, and disputes",
};

/**
 * @param {{since: string, until: string}} period
 * @returns {Promise<Corrections>}
 */
export async function fetchCorrections(period) {
  /** @type {Entry[]} */
  const entries = [];
  const query = { ...period, kinds: Object.keys(nouns).join(), limit: maxEntries };
  let after;
  while (after !== null && entries.length <= maxEntries) {
    /** @type {{entries: Entry[], next: number | null}} */
    const page = await request("GET", withQuery("/api/report/entries", { ...query, after }));
    entries.push(...page.entries);
    after = page.next;
  }
  return { entries: entries.slice(0, maxEntries), isCut: entries.length > maxEntries };
}

/**
 * @param {HTMLElement} line
 * @param {Entry} entry
 */
function showEntry(line, entry) {
  const { number, currency, kind, revenueCents, payments } = entry;
  const moved = payments.map(({ method, cents }) => `${capitalized(method)} ${amount(cents, currency)}`);
  const title = `${nouns[kind]} on #${number}`;
  fill(line, {
    title,
    amount: [revenueCents !== 0 && `Cost ${amount(revenueCents, currency)}`, ...moved].filter(Boolean).join(" · "),
    detail: [day(entry.day, "short"), author(entry) && `by ${author(entry)}`, entry.reason].filter(Boolean).join(" · "),
  });
  bind(line.querySelector("button"), title, () => openOrder({ number }));
}

/**
 * @param {Corrections} corrections
 * @param {string} currency
 */
export function showCorrections({ entries, isCut }, currency) {
  const shown = entries.filter((entry) => entry.currency === currency);
  /** @param {number[]} amounts */
  const total = (amounts) => amount(amounts.reduce((sum, cents) => sum + cents, 0), currency);
  /** @type {(label: string, group: Entry[]) => string[]} */
  const row = (label, group) => [
    label,
    String(group.length),
    total(group.map((entry) => entry.revenueCents)),
    total(group.flatMap((entry) => entry.payments.map((payment) => payment.cents))),
  ];
  const rows = Object.entries(headings)
    .filter(([kind]) => kind !== "card" || shown.some((own) => own.kind === kind))
    .map(([kind, label]) => row(label, shown.filter((own) => own.kind === kind)));
  // The totals of a list that was cut would be wrong.
  const hasTotals = shown.length > 0 && !isCut;
  showTable($("#corrections table"), hasTotals ? rows : [], hasTotals ? [row("Total", shown)] : []);
  showRows($("#corrections ol"), shown, "#takings-line", showEntry);
  const cut = `There are more than ${maxEntries}. Choose a shorter period, or download the CSV.`;
  fill($("#corrections"), { rest: isCut ? cut : shown.length > 0 ? "" : "There were none." });
}
