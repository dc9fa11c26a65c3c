// Says in words how two versions of the settings differ.
import { capitalized } from "../shared/view.js";
import { settingAt } from "./definitions.js";
import { entryKnownAs, isObject, keysOf, same, valueAt, without } from "./documents.js";
import { currencyOf, price } from "./kinds.js";
import { decimalsOf } from "./prices.js";

/** @typedef {import("./documents.js").Json} Json */
/** @typedef {import("./documents.js").Path} Path */
/** @typedef {import("./definitions.js").Kind} Kind */

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {boolean} [isDoubtful] Whether it changes a price tenfold.
 * @property {string} [warning]
 */

/** @type {(amount: number, settings: Json) => number} */
const inUnits = (amount, settings) => amount / 10 ** decimalsOf(currencyOf(settings));

/**
 * @param {Json} before
 * @param {Json} after
 * @returns {Line[]}
 */
export function describe(before, after) {
  const isSameCurrency = currencyOf(before) === currencyOf(after);
  /** @type {(old: Json, now: Json) => boolean} */
  const isTenfold = (old, now) => isSameCurrency && old > 0 && (now >= old * 10 || now * 10 <= old);

  /**
   * @param {Path} path
   * @param {Json} old
   * @param {Json} now
   * @param {string[]} owners The names of the things that the value belongs to.
   * @returns {Line[]}
   */
  function lines(path, old, now, owners) {
    if (same(old, now)) return [];
    const setting = settingAt(path);
    if (!setting) {
      if (isObject(old) || isObject(now)) return members(path, old, now, owners);
      return [{ text: `Changed ${path.join(".")}, which only the settings file shows` }];
    }
    const { kind, label, unset } = setting;
    if (kind.noun) return entries(path, old ?? [], now ?? [], owners, kind.noun);
    if (kind.list) return unnamedEntries(old ?? [], now ?? [], kind.list);
    if (kind.changes) return kind.changes(old, now, after).map((text) => ({ text }));
    if (kind === price && inUnits(old, before) === inUnits(now, after)) return [];
    /** @type {(value: Json, settings: Json) => string} */
    const words = (value, settings) =>
      value === undefined && !kind.isSwitch ? (unset?.toLowerCase() ?? "") : (kind.words?.(value, settings) ?? "");
    const [from, to] = [words(old, before), words(now, after)];
    if (from === to && kind.isSwitch) return [];
    const removal = setting.required ? "back to the default" : "removed";
    const change = !to ? removal : from === to ? "changed" : from ? `${from} → ${to}` : to;
    const subject = owners.length > 0 ? `${owners.join(", ")}, ${label.toLowerCase()}` : label;
    const warning = now === undefined ? undefined : setting.warning;
    return [{ text: `${subject}: ${change}`, isDoubtful: kind === price && isTenfold(old, now), warning }];
  }

  /**
   * Entries without names, such as zones, are taken to have changed if as many came as went.
   * @type {(old: Json[], now: Json[], list: NonNullable<Kind["list"]>) => Line[]}
   */
  function unnamedEntries(old, now, { noun, words, tidied = (list) => list }) {
    const [gone, come] = [without(tidied(old), tidied(now)), without(tidied(now), tidied(old))];
    if (gone.length !== come.length) {
      return [
        ...gone.map((entry) => ({ text: `Removed ${noun}: ${words(entry, before)}` })),
        ...come.map((entry) => ({ text: `Added ${noun}: ${words(entry, after)}` })),
      ];
    }
    return come.map((entry, index) => ({
      text: `Changed ${noun}: ${words(gone[index], before)} → ${words(entry, after)}`,
      isDoubtful: keysOf(entry).some((key) => key.endsWith("Cents") && isTenfold(gone[index][key], entry[key])),
    }));
  }

  /** @type {(path: Path, old: Json, now: Json, owners: string[]) => Line[]} */
  const members = (path, old, now, owners) =>
    keysOf(now, old).flatMap((key) => lines([...path, key], valueAt(old, [key]), valueAt(now, [key]), owners));

  /** @type {(path: Path, old: Json[], now: Json[], owners: string[], noun: string) => Line[]} */
  function entries(path, old, now, owners, noun) {
    const where = owners.length > 0 ? ` (${owners.join(", ")})` : "";
    const isFlavors = path[path.length - 1] === "flavors";
    /** @type {(entry: Json, settings: Json) => Json} A flavor without a price has the usual one. */
    const priced = (entry, settings) => (isFlavors ? { cakeCents: settings.menu?.cakeCents, ...entry } : entry);
    const successors = old.map((entry) => entryKnownAs(now, entry.name));
    const removed = old.filter((_, index) => !successors[index]);
    const dearest = Math.max(0, ...(isFlavors ? old.map((entry) => priced(entry, before).cakeCents ?? 0) : []));
    const changed = now.flatMap((entry) => {
      const former = old[successors.indexOf(entry)];
      if (!former) {
        const text = `Added the ${noun} ${entry.name}${where}${details(path, entry)}`;
        return [{ text, isDoubtful: entry.cakeCents > dearest && isTenfold(dearest, entry.cakeCents) }];
      }
      const hasOwnPrice = "cakeCents" in former || "cakeCents" in entry;
      const [from, to] = hasOwnPrice ? [priced(former, before), priced(entry, after)] : [former, entry];
      return members(path, from, to, [...owners, former.name]);
    });
    const kept = successors.filter(Boolean);
    const isReordered = !same(
      kept,
      now.filter((entry) => kept.includes(entry)),
    );
    return [
      ...removed.map(({ name }) => ({ text: `Removed the ${noun} ${name}${where}` })),
      ...changed,
      ...(isReordered ? [{ text: `${capitalized(noun)}s${where} are in a new order` }] : []),
    ];
  }

  /** @type {(path: Path, entry: Json) => string} */
  function details(path, entry) {
    const parts = keysOf(entry)
      .filter((key) => key !== "name" && entry[key])
      .flatMap((key) => {
        const setting = settingAt([...path, key]);
        const words = setting?.kind.words?.(entry[key], after);
        return words ? [`${setting?.label.toLowerCase()}${setting?.kind.isSwitch ? ":" : ""} ${words}`] : [];
      });
    return parts.length > 0 ? `: ${parts.join("; ")}` : "";
  }

  return [...new Map(members([], before, after, []).map((line) => [line.text, line])).values()];
}
