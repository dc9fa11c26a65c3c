// Filters and sorts the catalog as `resorts.list` does. The page does it itself, so that it works with no network.
import { folded } from "../shared/folding.js";

/** @typedef {{ name: string, country: string, size: number, price: number, facilities: string[] }} Resort */

/** @param {Resort} resort */
const sizeOf = ({ size }) => (size === 1 || size === 2 ? size : 3);

/**
 * @template {Resort} Entry
 * @param {Entry[]} catalog
 * @param {URLSearchParams} query
 * @returns {Entry[]}
 */
export function matching(catalog, query) {
  /** @type {Record<string, (resort: Resort, wanted: string) => boolean>} */
  const tests = {
    search: (resort, wanted) => folded(resort.name).includes(wanted),
    country: (resort, wanted) => folded(resort.country) === wanted,
    size: (resort, wanted) => sizeOf(resort) === Number(wanted),
    price: (resort, wanted) => resort.price === Number(wanted),
    facility: (resort, wanted) => resort.facilities.map(folded).includes(wanted),
  };
  let found = [...catalog];
  for (const [name, test] of Object.entries(tests)) {
    const wanted = folded(query.get(name) ?? "").trim();
    if (wanted) found = found.filter((resort) => test(resort, wanted));
  }
  const sort = query.get("sort");
  if (!sort) return found;
  const keyed = found.map((resort) => {
    return { resort, key: folded(sort === "name" ? resort.name : `${resort.country}\n${resort.name}`) };
  });
  keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  return keyed.map(({ resort }) => resort);
}
