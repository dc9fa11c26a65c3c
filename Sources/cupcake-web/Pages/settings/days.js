// Lists of days, in which an entry is a weekday, a date, or two dates with `...` between them; and the shop's clock.
import { addDays } from "../shared/view.js";

export const weekdays = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** @param {string} date */
export const weekdayOf = (date) => weekdays[(new Date(date).getUTCDay() + 6) % 7];

/** @param {string} entry A file may shorten a weekday to three letters, in any case. */
export const weekdayNamed = (entry) => weekdays.find((name) => name.toLowerCase().startsWith(entry.toLowerCase()));

/** @param {string} entry Gives its first and last date, or nothing for a weekday. */
export function runOf(entry) {
  const dates = entry.match(/\d{4}-\d\d-\d\d/g);
  return dates ? [dates[0], dates[dates.length - 1]] : undefined;
}

/**
 * @param {string} first
 * @param {string} last
 */
export const runEntry = (first, last) => (first === last ? first : `${first}...${last}`);

/**
 * @param {string[]} list
 * @param {string} weekday
 */
export const hasWeekday = (list, weekday) => list.some((entry) => weekdayNamed(entry) === weekday);

/**
 * @param {string[]} list
 * @param {string} weekday
 * @param {boolean} isListed
 */
export const withWeekday = (list, weekday, isListed) => [
  ...list.filter((entry) => weekdayNamed(entry) !== weekday),
  ...(isListed ? [weekday] : []),
];

/**
 * @param {string[]} list
 * @param {string} date
 */
export const hasDate = (list, date) => list.map(runOf).some((run) => run && run[0] <= date && date <= run[1]);

/**
 * Takes a run of dates out of a list. Entries that it does not touch stay as they were written.
 * @param {string[]} list
 * @param {string} first
 * @param {string} last
 */
export const withoutDates = (list, first, last = first) =>
  list.flatMap((entry) => {
    const run = runOf(entry);
    if (!run || run[1] < first || run[0] > last) return [entry];
    const rest = [
      [run[0], addDays(first, -1)],
      [addDays(last, 1), run[1]],
    ];
    return rest.filter(([from, until]) => from <= until).map(([from, until]) => runEntry(from, until));
  });

/**
 * What the first list has that the second has not.
 * @param {string[]} list
 * @param {string[]} other
 */
export const daysOnlyIn = (list, other) =>
  other.reduce((rest, entry) => {
    const run = runOf(entry);
    return run ? withoutDates(rest, run[0], run[1]) : withWeekday(rest, weekdayNamed(entry) ?? "", false);
  }, list);

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} parts
 */
export const dateText = (date, parts = { weekday: "long", day: "numeric", month: "long", year: "numeric" }) =>
  new Date(date).toLocaleDateString(undefined, { ...parts, timeZone: "UTC" });

/** @param {string} entry */
export const entryText = (entry) =>
  [...new Set(runOf(entry))].map((date) => dateText(date)).join(" to ") || `${weekdayNamed(entry)}s`;

/**
 * What the clocks of a time zone show at a moment, as `YYYY-MM-DDTHH:MM`.
 * @param {number} moment
 * @param {string | undefined} timeZone
 */
export const clockAt = (moment, timeZone) =>
  new Date(moment).toLocaleString("sv-SE", { timeZone }).replace(" ", "T").slice(0, 16);

/**
 * The moment at which those clocks show this time. The second step allows for a change of the clocks in between.
 * @param {string} clock
 * @param {string | undefined} timeZone
 */
export function momentOf(clock, timeZone) {
  const wanted = Date.parse(`${clock}Z`);
  /** @param {number} guess */
  const improved = (guess) => guess + wanted - Date.parse(`${clockAt(guess, timeZone)}Z`);
  return improved(improved(wanted));
}

/**
 * @param {string} timestamp
 * @param {string | undefined} timeZone
 */
export const momentText = (timestamp, timeZone) =>
  new Date(timestamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short", timeZone });
