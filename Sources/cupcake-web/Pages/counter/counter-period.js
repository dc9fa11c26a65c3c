// The period that the takings are shown for.
import { isDay, state } from "./counter-shop.js";
import { $, addDays } from "../shared/view.js";

export const maxDays = 366;
const form = $("#period-form");
const { period, since, until } = form.elements;
const today = () => String(state.today);

/**
 * The first and last days of a month or a quarter of the calendar. The present one ends today.
 * @param {number} months Its length.
 * @param {number} back How many of them ago it was.
 */
function calendarPeriod(months, back) {
  const date = new Date(today());
  const first = (Math.floor(date.getUTCMonth() / months) - back) * months;
  /** @param {number} month It may lie outside this year. */
  const startOf = (month) => new Date(Date.UTC(date.getUTCFullYear(), month)).toISOString().slice(0, 10);
  return [startOf(first), back === 0 ? today() : addDays(startOf(first + months), -1)];
}

/** @param {number} count */
const lastDays = (count) => [addDays(today(), 1 - count), today()];

/** @type {Record<string, () => string[]>} */
const periods = {
  today: () => lastDays(1),
  yesterday: () => [addDays(today(), -1), addDays(today(), -1)],
  week: () => lastDays(7),
  thirtyDays: () => lastDays(30),
  thisMonth: () => calendarPeriod(1, 0),
  lastMonth: () => calendarPeriod(1, 1),
  thisQuarter: () => calendarPeriod(3, 0),
  lastQuarter: () => calendarPeriod(3, 1),
  year: () => lastDays(365),
};

/** Returns each day of the chosen period, or none if the form does not give one. */
export function chosenDays() {
  if (period.value) [since.value, until.value] = periods[period.value]();
  const length = (Date.parse(until.value) - Date.parse(since.value)) / 86_400_000 + 1;
  if (!isDay(since.value) || !(length >= 1 && length <= maxDays)) return [];
  return Array.from({ length }, (_, index) => addDays(since.value, index));
}

form.addEventListener("change", (/** @type {Event} */ { target }) => {
  if (target === since || target === until) period.value = "";
  form.dispatchEvent(new Event("stale", { bubbles: true }));
});
form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
