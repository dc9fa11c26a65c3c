// A copy of today's orders and of the menu, which answers the counter's reads while there is no connection.
import { call, path } from "../shared/api.js";
import { folded } from "../shared/folding.js";
import { isOpen } from "../shared/order-text.js";
import { staffStored } from "../shared/staff.js";

/** @typedef {Record<string, any> & { number: number, status: string }} Order */
/** @typedef {{ order: Order, displayZip?: string, currencyDecimals: number, bill?: object[] }} OrderReply */
/** @typedef {{ menu?: object, today?: string, orders: Record<number, OrderReply> }} Copy */

/** As many as the board shows. */
const mostOrders = 500;
const searchedFields = ["name", "phone", "email", "streetAddress", "city", "zip", "allergies", "note"];
const storedCopy = staffStored("localStorage", "counterCopy");
/** @type {Copy | undefined} */
let loaded;
let saveTimer = 0;

/** It is read only when it is first needed, since by then any copy of another person's has been deleted. */
const copy = () => (loaded ??= /** @type {Copy} */ (storedCopy.get() ?? { orders: {} }));

/** Saves once for a burst of changes. */
function save() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => storedCopy.set(copy()));
}

/** @param {Order} order */
const isOfToday = (order) => order.dueDate === copy().today || (isOpen(order) && order.dueDate < String(copy().today));

/**
 * Keeps what a reply says of the menu, or of one of today's orders.
 * @param {URL} url
 * @param {any} reply
 */
export function keepReply({ pathname, searchParams }, reply) {
  const { orders } = copy();
  if (pathname === "/api/menu") {
    copy().menu = reply;
  } else if (reply.order && reply.bill && !searchParams.has("preview")) {
    const { number } = reply.order;
    const hasRoom = number in orders || Object.keys(orders).length < mostOrders;
    if (isOfToday(reply.order) && hasRoom) orders[number] = reply;
    else delete orders[number];
  } else {
    return;
  }
  save();
}

/**
 * @param {string} query
 * @returns {Promise<OrderReply[]>}
 */
async function fetchList(query) {
  /** @type {OrderReply[]} */
  const replies = [];
  for (let after = 0; after !== null && replies.length < mostOrders; ) {
    const page = await call("GET", `/api/orders?${query}&after=${after}&limit=${mostOrders}`);
    for (const [index, order] of page.orders.entries()) {
      const currencyDecimals = page.decimalsByCurrency[order.currency];
      replies.push({ order, displayZip: page.displayZips[index], currencyDecimals });
    }
    after = page.next;
  }
  return replies;
}

/**
 * Makes the copy hold this day's orders and the late ones, whichever view is showing.
 * @param {string} today
 */
export async function renewCopy(today) {
  const before = { ...copy().orders };
  const due = await fetchList(path`dueDate=${today}`);
  const late = await fetchList(path`dueBefore=${today}&status=open`);
  const listed = [...due.filter(({ order }) => isOpen(order)), ...late, ...due.filter(({ order }) => !isOpen(order))];
  const entries = listed.slice(0, mostOrders).map((reply) => {
    const kept = before[reply.order.number];
    return [reply.order.number, JSON.stringify(kept?.order) === JSON.stringify(reply.order) ? kept : reply];
  });
  // What has been kept since the lists were asked for is newer than they are.
  const newer = Object.entries(copy().orders).filter(([number, reply]) => reply !== before[Number(number)]);
  Object.assign(copy(), { today, orders: Object.fromEntries([...entries, ...newer]) });
  save();
  // A list has no bills, so each open order is fetched too.
  for (const { order, bill } of Object.values(copy().orders)) {
    if (bill || !isOpen(order)) continue;
    const url = path`/api/orders/${order.number}`;
    const reply = await call("GET", url);
    if (!copy().orders[order.number]?.bill) keepReply(new URL(url, location.href), reply);
  }
}

/** @param {string} today */
export const isCopyOf = (today) => copy().today === today;

/** @param {string} text */
const searchable = (text) => folded(text).replace(/[\s()-]/g, "");

/** @type {Record<string, (order: Order, value: string) => boolean>} */
const filters = {
  dueDate: (order, day) => order.dueDate === day,
  dueBefore: (order, day) => order.dueDate < day,
  handover: (order, handover) => order.handover === handover,
  status: (order, statuses) => (statuses === "open" ? isOpen(order) : statuses.split(",").includes(order.status)),
  search(order, words) {
    const texts = searchedFields.map((field) => searchable(order[field] ?? ""));
    return words.split(/\s+/).every((word) => texts.some((text) => text.includes(searchable(word))));
  },
  // The copy answers in one page.
  after: (_, number) => number === "0",
  limit: () => true,
  newestFirst: () => true,
};

/**
 * @param {[string, string][]} query
 * @param {OrderReply[]} replies
 */
function listReply(query, replies) {
  // Another day must not look like a day without orders.
  if (query.some(([name, value]) => !filters[name] || (name.startsWith("due") && value !== copy().today))) return null;
  const found = replies.filter(({ order }) => query.every(([name, value]) => filters[name](order, value)));
  if (query.some(([name]) => name === "newestFirst")) found.reverse();
  return {
    orders: found.map(({ order }) => order),
    displayZips: found.map(({ displayZip }) => displayZip),
    decimalsByCurrency: Object.fromEntries(found.map((reply) => [reply.order.currency, reply.currencyDecimals])),
    next: null,
  };
}

/**
 * Answers a GET request as the gateway would have. Null if the copy cannot.
 * @param {URL} url
 * @param {(order: Order) => Order} withTaps Gives an order the status that its waiting taps lead to.
 */
export function replyFromCopy({ pathname, searchParams }, withTaps) {
  const { menu, today, orders } = copy();
  if (!today) return null;
  if (pathname === "/api/menu") return menu;
  if (pathname === "/api/today") return { today };
  /** @param {OrderReply} reply */
  const shown = (reply) => ({ bill: [], taxTable: [], ...reply, order: withTaps(reply.order) });
  if (pathname === "/api/orders") return listReply([...searchParams], Object.values(orders).map(shown));
  const [, number, history] = /^\/api\/orders\/(\d+)(\/history)?$/.exec(pathname) ?? [];
  const reply = orders[Number(number)];
  return reply && (history ? { events: [] } : shown(reply));
}
