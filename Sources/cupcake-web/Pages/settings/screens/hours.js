// The usual week: open days, times for pickup and delivery, and the notice that orders need.
import { capitalized } from "../../shared/view.js";
import { daysOnlyIn, entryText, hasWeekday, runOf, weekdays, withWeekday } from "../days.js";
import { events, get, listAt, set, setList } from "../draft.js";
import { card, columns, make, remark } from "../elements.js";
import { entries, faultNote, field } from "../fields.js";
import * as kinds from "../kinds.js";

/** @typedef {import("../documents.js").Json} Json */
/** @typedef {import("../documents.js").Path} Path */

export const slots = ["shop", "slots"];
export const closedDays = ["shop", "closedDays"];

/** @param {Json} rule Whether it is for certain dates, and for no weekday. */
export const isForDates = (rule) => Array.isArray(rule.days) && rule.days.length > 0 && rule.days.every(runOf);

/** @param {string} weekday */
const rulesOn = (weekday) => listAt(slots).filter(({ days }) => hasWeekday(days ?? weekdays, weekday));

/** @type {(rule: Json, handover: string) => boolean} */
const isFor = (rule, handover) => (rule.handover?.toLowerCase() ?? handover) === handover;

/** @param {string} weekday For each handover that can be had on this day, its hours in words. */
export function hoursOn(weekday) {
  return listAt(["shop", "handovers"]).flatMap((handover) => {
    if (!listAt(slots).some((rule) => isFor(rule, handover))) return [`${capitalized(handover)} at any time`];
    const spans = rulesOn(weekday).filter(
      (rule) => isFor(rule, handover) && typeof rule.from === "string" && typeof rule.until === "string",
    );
    return spans.length > 0
      ? [`${capitalized(handover)} ${spans.map(({ from, until }) => `${from}–${until}`).join(", ")}`]
      : [];
  });
}

/** @param {Json} rule */
function ruleText({ handover, days, from, until, minutes, maxOrders }) {
  return [
    `${handover ?? "pickup or delivery"} ${from}–${until}`,
    days?.map(entryText).join(", ") ?? "every day",
    minutes && `slots of ${minutes} minutes`,
    maxOrders && `at most ${maxOrders} in a slot`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** @type {import("../definitions.js").Kind} A rule without days is for every day. Any dates that it has are kept. */
const weekdayChips = {
  isGroup: true,
  control(path) {
    const days = () => get(path) ?? weekdays;
    const dates = days().filter(runOf).map(entryText).join(", ");
    const chips = weekdays.map((weekday) =>
      kinds.chip(weekday.slice(0, 3), hasWeekday(days(), weekday), (isOn) =>
        set(path, withWeekday(days(), weekday, isOn)),
      ),
    );
    return make("div", { class: "chips" }, chips, dates && remark(`And on ${dates}`));
  },
};

/** @param {Path} rule Its fields other than its days. */
export const ruleFields = (rule) => [
  columns(field([...rule, "from"]), field([...rule, "until"])),
  columns(field([...rule, "minutes"]), field([...rule, "maxOrders"])),
  (listAt(["shop", "handovers"]).length > 1 || get([...rule, "handover"])) && field([...rule, "handover"]),
];

function week() {
  const rows = weekdays.map((weekday) => {
    const change = (/** @type {boolean} */ isOpen) =>
      setList(closedDays, withWeekday(listAt(closedDays), weekday, !isOpen));
    const open = kinds.tickBox(`Open on ${weekday}s`, !hasWeekday(listAt(closedDays), weekday), change, {
      role: "switch",
    });
    return make(
      "label",
      { class: "row" },
      make("span", {}, weekday, make("small", { class: "lines", "data-weekday": weekday })),
      open,
    );
  });
  const element = make("div", { class: "week" }, rows, faultNote(closedDays));
  showHours(element);
  return element;
}

/** @param {ParentNode} root */
function showHours(root) {
  for (const weekday of weekdays) {
    const text = hasWeekday(listAt(closedDays), weekday)
      ? "Closed"
      : hoursOn(weekday).join("\n") || "No hours, so no orders";
    root.querySelector(`[data-weekday="${weekday}"]`)?.replaceChildren(text);
  }
}
events.addEventListener("edit", () => showHours(document));

/** @type {import("../definitions.js").Screen} */
export const hours = {
  id: "hours",
  title: "Hours",
  addressOf: (name) =>
    isForDates(listAt(slots)[Number(/^shop\.slots\[(\d+)/.exec(name)?.[1])] ?? {}) ? "calendar" : "hours",
  settings: {
    "shop.closedDays": {
      label: "Closed days",
      faults: { out_of_range: "Keep one day of the week open, and close at most a year at once." },
      kind: {
        changes: (before = [], after = []) => [
          ...daysOnlyIn(after, before).map((entry) => `Closed on ${entryText(entry)}`),
          ...daysOnlyIn(before, after).map((entry) => `No longer closed on ${entryText(entry)}`),
        ],
      },
    },
    "shop.slots": {
      label: "Hours",
      kind: { list: { noun: "hours", words: ruleText } },
      faults: {
        disagreement:
          "Once pickup or delivery has any hours, it needs some on a day of the usual week that you are open.",
      },
    },
    "shop.slots.days": { label: "Days", kind: weekdayChips, faults: { required: "Choose at least one day." } },
    "shop.slots.from": {
      label: "From",
      kind: kinds.time(),
      required: true,
      faults: { disagreement: "Other hours have a slot that starts at the same time on one of these days." },
    },
    "shop.slots.until": {
      label: "Until",
      kind: kinds.time(true),
      required: true,
      faults: { out_of_range: "This must be at least one slot after the start." },
    },
    "shop.slots.minutes": { label: "Each slot lasts", kind: kinds.number("minutes"), unset: "All" },
    "shop.slots.maxOrders": { label: "Orders in a slot", kind: kinds.number(), unset: "No limit" },
    "shop.slots.handover": {
      label: "These hours are for",
      kind: kinds.choice(() => ["pickup", "delivery"], capitalized),
      unset: "Pickup and delivery",
      faults: { disagreement: "You do not offer this. Remove these hours, or offer it under “Pickup and delivery”." },
    },
    "shop.leadDays": {
      label: "Notice needed",
      kind: kinds.number("days"),
      unset: "None",
      hint: "Only open days count.",
    },
    "shop.cutoff": {
      label: "Last orders",
      kind: kinds.time(true),
      unset: "None",
      hint: "A later order counts as the next day’s.",
    },
    "shop.horizonDays": {
      label: "Book ahead up to",
      kind: kinds.number("days"),
      unset: "A year",
      faults: { disagreement: "This is shorter than the notice, so nobody could order." },
    },
    "shop.dailyCapacity": { label: "Cupcakes a day", kind: kinds.number(), unset: "No limit" },
  },
  draw: () => [
    card("Open days", week()),
    card(
      "Times that customers choose from",
      remark("With no hours here, customers choose only a day."),
      entries(slots, {
        noun: "hours",
        only: (rule) => !isForDates(rule),
        blank: () => ({ from: "09:00", until: "17:00", minutes: 30 }),
        draw: (rule) => [field([...rule, "days"]), ...ruleFields(rule)],
      }),
    ),
    card(
      "Notice and limits",
      columns(field(["shop", "leadDays"]), field(["shop", "cutoff"])),
      columns(field(["shop", "horizonDays"]), field(["shop", "dailyCapacity"])),
    ),
  ],
};
