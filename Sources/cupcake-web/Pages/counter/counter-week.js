// Seven days side by side, with how full each is.
import { request, state, withQuery } from "./counter-shop.js";
import { lines } from "../shared/order-text.js";
import { $, addDays, count, day, fill, showList } from "../shared/view.js";

/**
 * @typedef {object} Day
 * @property {string} day
 * @property {boolean} open
 * @property {string[]} handovers Those that can still take an order.
 * @property {number} orders
 * @property {number} cakes
 * @property {number | null} cakesLeft
 * @property {Record<string, number>} left
 *
 * @typedef {{day: string, free: number | null}} Slot
 */

/**
 * How much of the day is taken, from 0 to 1, by whichever of its cakes and its slots is nearer to running out.
 * It is null for a day with no limit.
 * @param {Day} summary
 * @param {number | null} places How many more orders its slots can take.
 */
function shareTaken({ orders, cakes, cakesLeft }, places) {
  /** @type {[number, number | null][]} */
  const limits = [[cakes, cakesLeft], [orders, places]];
  const shares = limits.flatMap(([taken, left]) => (left === null ? [] : [left > 0 ? taken / (taken + left) : 1]));
  return shares.length > 0 ? Math.max(...shares) : null;
}

/**
 * @param {any} card
 * @param {Day} summary
 * @param {{slots: Slot[], mostOrders: number}} week
 */
function showDay(card, summary, { slots, mostOrders }) {
  const { orders, cakes, cakesLeft, open } = summary;
  const own = slots.filter((slot) => slot.day === summary.day);
  const hasPlaces = own.length > 0 && own.every((slot) => slot.free !== null);
  const places = hasPlaces ? own.reduce((sum, slot) => sum + Number(slot.free), 0) : null;
  // Today's slots leave the list as they pass, which would make a quiet afternoon look full.
  const share = open ? shareTaken(summary, summary.day === state.today ? null : places) : null;
  const isPast = summary.day < String(state.today);
  const fullness = share === null ? "" : share === 1 ? "Full" : `${Math.floor(100 * share)}% full`;
  const limits = [
    summary.handovers.length === 0 && share !== 1 && "Takes no more orders",
    cakesLeft !== null && `Room for ${count(cakesLeft, "cake")}`,
    places !== null && `${count(places, "place")} in slots`,
    ...Object.entries(summary.left).map(([name, left]) => `${name}: ${left > 0 ? `${left} left` : "sold out"}`),
  ];
  fill(card, {
    day: summary.day === state.today ? "Today" : day(summary.day, "short"),
    orders: count(orders, "order"),
    cakes: count(cakes, "cake"),
    room: open ? fullness : "Closed",
    limits: open && !isPast ? lines(...limits) : "",
  });
  $("a", card).href = summary.day === state.today ? "#board" : `#board/${summary.day}`;
  // A day with no limit is drawn against the week's busiest.
  card.style.setProperty("--share", share ?? orders / Math.max(mostOrders, 1));
  card.classList.toggle("closed", !open);
  card.classList.toggle("nearly-full", share !== null && share >= 0.9);
}

export const week = {
  hasDay: true,
  stepDays: 7,
  title: (/** @type {string} */ dayName) => `Week from ${dayName}`,

  /** @param {string} since */
  async load(since) {
    const period = { since, until: addDays(since, 6) };
    const { slotHandovers } = /** @type {any} */ (state.shop);
    /** @param {string} handover */
    const fetchSlots = (handover) => request("GET", withQuery("/api/slots", { ...period, handover }));
    const fetches = [request("GET", withQuery("/api/days", period)), ...slotHandovers.map(fetchSlots)];
    const [reply, ...slotReplies] = await Promise.all(fetches);
    /** @type {Day[]} */
    const days = reply.days;
    const slots = slotReplies.flatMap((own) => own.slots);
    const mostOrders = Math.max(...days.map((summary) => summary.orders));
    /** @param {"orders" | "cakes"} name */
    const sum = (name) => days.reduce((total, summary) => total + summary[name], 0);
    return () => {
      showList($("#week-days"), days, {
        template: "#week-day",
        key: (/** @type {Day} */ summary) => summary.day,
        update: (/** @type {any} */ card, /** @type {Day} */ summary) => showDay(card, summary, { slots, mostOrders }),
      });
      $("#view-summary").textContent = `${count(sum("orders"), "order")}, ${count(sum("cakes"), "cake")}`;
    };
  },
};
