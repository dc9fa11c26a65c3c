// Days that differ from the usual week: closed, open as an extra, or with hours of their own.
import { call } from "../../shared/api.js";
import { addDays, count } from "../../shared/view.js";
import {
  dateText,
  daysOnlyIn,
  entryText,
  hasDate,
  hasWeekday,
  runEntry,
  runOf,
  weekdayOf,
  weekdays,
  withoutDates,
} from "../days.js";
import { get, listAt, redraw, set, setList, state } from "../draft.js";
import { button, buttons, card, make, remark, wideColumns } from "../elements.js";
import { entries, faultNote, field } from "../fields.js";
import { closedDays, hoursOn, isForDates, ruleFields, slots } from "./hours.js";

/** @typedef {import("../documents.js").Json} Json */

const openDays = ["shop", "openDays"];
const monthsAtOnce = 4;
let monthsShown = monthsAtOnce;
/** @type {Map<string, number>} The orders that are due on each day, for the months that have been fetched. */
const orderCounts = new Map();

/** @param {string} date */
const hasOwnHours = (date) => listAt(slots).some(({ days }) => hasDate(days ?? [], date));

/** @param {string} date */
function isUsuallyOpen(date) {
  return !hasWeekday(listAt(closedDays), weekdayOf(date)) && (hasOwnHours(date) || hoursOn(weekdayOf(date)).length > 0);
}

/** @param {string} date */
const isOpen = (date) => hasDate(listAt(openDays), date) || (isUsuallyOpen(date) && !hasDate(listAt(closedDays), date));

/** @param {string} date */
function open(date) {
  setList(closedDays, withoutDates(listAt(closedDays), date));
  if (!isOpen(date)) setList(openDays, [...listAt(openDays), date]);
}

/**
 * @param {string} first
 * @param {string} last
 */
function close(first, last = first) {
  setList(openDays, withoutDates(listAt(openDays), first, last));
  if (first !== last || isOpen(first))
    setList(closedDays, [...withoutDates(listAt(closedDays), first, last), runEntry(first, last)]);
}

/**
 * @param {HTMLElement} cell
 * @param {string} date
 */
function showDay(cell, date) {
  const orders = orderCounts.get(date) ?? 0;
  const mark = !isOpen(date) ? "Closed" : !isUsuallyOpen(date) ? "Extra" : hasOwnHours(date) ? "Special" : "";
  cell.dataset.mark = mark;
  cell.setAttribute(
    "aria-label",
    [dateText(date), mark || "Open", orders && count(orders, "order")].filter(Boolean).join(", "),
  );
  cell.replaceChildren(
    String(Number(date.slice(8))),
    make("small", {}, mark),
    make("span", { class: "orders" }, orders > 0 && String(orders)),
  );
}

/** @param {number} offset From this month, of which the past weeks are left out. */
function month(offset) {
  const [year, number] = state.today.split("-").map(Number);
  const [first, next] = [0, 1].map((step) =>
    new Date(Date.UTC(year, number - 1 + offset + step)).toISOString().slice(0, 10),
  );
  const start = first < state.today ? state.today : first;
  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  for (let date = start; date < next; date = addDays(date, 1)) {
    const day = date;
    const cell = button("", () => ((isOpen(day) ? close : open)(day), showDay(cell, day)), {
      "data-date": day,
      "aria-current": day === state.today && "date",
    });
    cells.set(day, cell);
    showDay(cell, day);
  }
  // The calendar works without the counts, and a change's review names its orders anyway.
  call("GET", `/api/days?since=${start}&until=${addDays(next, -1)}`).then(
    ({ days }) => {
      for (const { day, orders } of days) orderCounts.set(day, orders);
      for (const [date, cell] of cells) showDay(cell, date);
    },
    () => {},
  );
  const heads = weekdays.map((weekday) => make("small", { "aria-hidden": "true" }, weekday.slice(0, 3)));
  const gaps = Array.from({ length: weekdays.indexOf(weekdayOf(start)) }, () => make("span"));
  return card(
    dateText(first, { month: "long", year: "numeric" }),
    make("div", { class: "month" }, heads, gaps, [...cells.values()]),
  );
}

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
const labelled = (label, input) => make("div", { class: "field" }, make("label", { for: input.id }, label), input);

function holidayForm() {
  const note = make("p", { class: "fault", role: "alert" });
  const [first, last] = ["first", "last"].map((end) =>
    make("input", { type: "date", id: `holiday-${end}`, min: state.today }),
  );
  function add() {
    if (!first.value || last.value < first.value)
      return note.replaceChildren("Choose a first day, and a last day that is not before it.");
    close(first.value, last.value);
    redraw();
  }
  const coming = listAt(closedDays)
    .filter((entry) => (runOf(entry)?.[1] ?? "") >= state.today)
    .map((entry) => {
      const reopen = () => (setList(closedDays, daysOnlyIn(listAt(closedDays), [entry])), redraw());
      return make(
        "li",
        { class: "row" },
        entryText(entry),
        button("Reopen", reopen, { "aria-label": `Reopen ${entryText(entry)}` }),
      );
    });
  return card(
    "Holidays",
    coming.length > 0 && make("ul", { class: "holidays" }, coming),
    wideColumns(labelled("First closed day", first), labelled("Last closed day", last)),
    note,
    faultNote(closedDays),
    faultNote(openDays),
    buttons(button("Close these days", add)),
  );
}

/** @type {import("../definitions.js").Kind} One date is edited here. A file may give a rule several, which are kept. */
const ruleDate = {
  control(path) {
    const [entry, ...others] = get(path);
    if (others.length > 0 || runOf(entry ?? "")?.[1] !== entry)
      return make("textarea", { readonly: true }, get(path).map(entryText).join(", "));
    const input = make("input", { type: "date", value: entry });
    input.addEventListener("input", () => input.value && set(path, [input.value]));
    input.addEventListener("blur", () => (input.value = get(path)?.[0] ?? ""));
    return input;
  },
};

/** @type {import("../definitions.js").Screen} */
export const calendar = {
  id: "calendar",
  title: "Calendar",
  settings: {
    "shop.openDays": {
      label: "Extra days",
      kind: {
        changes: (before = [], after = []) => [
          ...daysOnlyIn(after, before).map((entry) => `Open as an extra on ${entryText(entry)}`),
          ...daysOnlyIn(before, after).map((entry) => `No longer open as an extra on ${entryText(entry)}`),
        ],
      },
    },
  },
  draw: () => [
    remark("Tap a day to close it, or to open one that is closed. A badge counts the day’s orders."),
    make(
      "div",
      { class: "months" },
      Array.from({ length: monthsShown }, (_, offset) => month(offset)),
    ),
    buttons(button("Show later months", () => ((monthsShown += monthsAtOnce), redraw()))),
    holidayForm(),
    card(
      "Special hours",
      remark("These replace the usual hours of an open day. An extra day otherwise has those of the day before."),
      entries(slots, {
        noun: "special hours",
        only: isForDates,
        blank: () => ({ days: [addDays(state.today, 1)], from: "09:00", until: "12:00", minutes: 30 }),
        draw: (rule) => [field([...rule, "days"], { label: "Day", kind: ruleDate }), ...ruleFields(rule)],
      }),
    ),
  ],
};
