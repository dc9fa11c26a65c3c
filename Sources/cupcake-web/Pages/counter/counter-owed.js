// The takings' lists of the orders on which something is owed now, to the shop or by it.
import { statusName, texts } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { fetchOrders } from "./counter-orders.js";
import { amount, request, state, withQuery } from "./counter-shop.js";
import { $, bind, fill, showRows } from "../shared/view.js";

/**
 * @typedef {import("./counter-money-form.js").Order} Order
 * @typedef {{currency: string, owedToShopCents: number, owedByShopCents: number}} Total
 * @typedef {{orders: Order[], isCut: boolean}} List
 * @typedef {{totals: Total[], toShop: List, byShop: List}} Owed
 */

const maxOrders = 50;

/** @returns {Promise<Owed>} */
export async function fetchOwed() {
  /** @type {{totals: Total[]}} */
  const { totals } = await request("GET", withQuery("/api/report", { since: state.today }));
  // A list may read every order, so it is asked for only if the totals say that it has some.
  /** @type {(filter: object, name: "owedToShopCents" | "owedByShopCents") => List | Promise<List>} */
  const list = (filter, name) =>
    totals.some((total) => total[name] > 0) ? fetchOrders(filter, maxOrders) : { orders: [], isCut: false };
  const lists = [list({ unpaid: true }, "owedToShopCents"), list({ overpaid: true }, "owedByShopCents")];
  const [toShop, byShop] = await Promise.all(lists);
  return { totals, toShop, byShop };
}

/**
 * @param {HTMLElement} line
 * @param {Order} order
 */
function showLine(line, order) {
  const { number, name, when } = texts(order);
  const title = `${number} ${name}`;
  const detail = `${statusName(order.status, order.handover)} · ${when}`;
  fill(line, { title, detail, amount: amount(Math.abs(order.balanceCents), order.currency) });
  bind(line.querySelector("button"), `Open ${title}`, () => openOrder(order));
}

/**
 * @param {Owed} owed
 * @param {string} currency
 */
export function showOwed({ totals, toShop, byShop }, currency) {
  const total = totals.find((own) => own.currency === currency);
  /** @type {[string, List, number | undefined][]} */
  const sections = [
    ["#owed-to-shop", toShop, total?.owedToShopCents],
    ["#owed-by-shop", byShop, total?.owedByShopCents],
  ];
  for (const [id, { orders, isCut }, cents = 0] of sections) {
    const rest = isCut ? `These are the oldest ${maxOrders}, and the total counts all. Search finds the others.` : "";
    fill($(id), { total: amount(cents, currency), rest });
    showRows($(`${id} ol`), orders.filter((order) => order.currency === currency), "#takings-line", showLine);
  }
}
