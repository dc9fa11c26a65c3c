// Fetches orders for the counter.
import { path } from "../shared/api.js";
import { request, state, withQuery } from "./counter-shop.js";
import { isOpen } from "../shared/order-text.js";

/** The most orders that one list holds. */
export const maxListed = 500;

const orderIn = ({ order, displayZip, bill, cost, taxTable, taxLegend }) =>
  ({ ...order, displayZip, bill, cost, taxTable, taxLegend });

export const fetchOrder = (number) => request("GET", path`/api/orders/${number}`).then(orderIn);

/** Returns the order with that number, in a list, if the text is the number of one. */
export async function fetchByNumber(text) {
  const [, number] = /^#?(\d{1,9})$/.exec(text) ?? [];
  try {
    return Number(number) > 0 ? [await fetchOrder(Number(number))] : [];
  } catch (error) {
    if (error.code === "not_found") return [];
    throw error;
  }
}

export const fetchHistory = async (number) => (await request("GET", path`/api/orders/${number}/history`)).events;

export const fetchStatement = (number) => request("GET", path`/api/orders/${number}/statement`);

/** Returns up to `limit` orders, and whether there may be more. */
export async function fetchOrders(filter, limit = maxListed) {
  const orders = [];
  let next = 0;
  while (next !== null && orders.length < limit) {
    const query = { ...filter, after: next, limit: limit - orders.length };
    const page = await request("GET", withQuery("/api/orders", query));
    orders.push(...page.orders.map((order, index) => ({ ...order, displayZip: page.displayZips[index] })));
    next = page.next;
  }
  return { orders, isCut: next !== null };
}

/** Returns a day's orders that meet the filter. Today's open orders include the late ones. */
export async function fetchDay(dueDate, filter) {
  const hasLate = dueDate === state.today && filter.status !== "delivered,cancelled";
  const periods = hasLate ? [{ dueBefore: dueDate }, { dueDate }] : [{ dueDate }];
  const lists = await Promise.all(periods.map((period) => fetchOrders({ ...filter, ...period })));
  return { orders: lists.flatMap((list) => list.orders), isCut: lists.some((list) => list.isCut) };
}

/** Whether `fetchDay` would return the order. */
export function meets(order, dueDate, { status, handover = order.handover }) {
  const isOnDay = order.dueDate === dueDate || (dueDate === state.today && order.dueDate < dueDate && isOpen(order));
  const hasStatus = status === "open" ? isOpen(order) : status.split(",").includes(order.status);
  return isOnDay && hasStatus && order.handover === handover;
}

/** Sorts by day, then by slot, with orders that have no slot last. */
export function byDueTime(a, b) {
  const time = (order) => `${order.dueDate} ${order.slot ?? "99"}`;
  return time(a).localeCompare(time(b)) || a.number - b.number;
}
