// Reads, compares and merges the settings as JSON. Nothing here knows what a key means, so none can be lost.

/** @typedef {any} Json */
/** @typedef {(string | number)[]} Path */

/** @param {Json} value */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Json[]} objects */
export const keysOf = (...objects) => [...new Set(objects.flatMap((object) => Object.keys(object ?? {})))];

/**
 * A null in the settings means the default, as a missing key does.
 * @param {Json} root
 * @param {Path} path
 * @returns {Json}
 */
export const valueAt = (root, path) =>
  path.reduce((value, key) => (value && Object.hasOwn(value, key) ? (value[key] ?? undefined) : undefined), root);

/**
 * Sets a value, or removes it if it is undefined.
 * @param {Json} root
 * @param {Path} path
 * @param {Json} value
 */
export function setValue(root, [key, ...rest], value) {
  if (rest.length > 0) setValue((root[key] ??= {}), rest, value);
  else if (value === undefined) delete root[key];
  else root[key] = value;
}

/** @param {Path} path Gives the name that the daemon has for it in a fault, such as `menu.flavors[2].name`. */
export const fieldName = (path) =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
    .join("")
    .slice(1);

/**
 * @param {Json} one
 * @param {Json} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((entry, index) => same(entry, other[index]));
  }
  if (isObject(one) && isObject(other)) return keysOf(one, other).every((key) => same(one[key], other[key]));
  return (one ?? null) === (other ?? null);
}

/**
 * Every value inside this one, with its path.
 * @param {Json} value
 * @param {Path} path
 * @returns {{path: Path, value: Json}[]}
 */
export function descendants(value, path = []) {
  const members = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
  return members.flatMap(([key, member]) => [
    { path: [...path, key], value: member },
    ...descendants(member, [...path, key]),
  ]);
}

/**
 * The JSON Merge Patch that turns one object into the other.
 * @param {Json} before
 * @param {Json} after
 * @returns {Json}
 */
export function patchBetween(before, after) {
  const changes = keysOf(before, after).flatMap((key) => {
    const [old, now] = [valueAt(before, [key]), valueAt(after, [key])];
    if (!isObject(now)) return same(old, now) ? [] : [[key, now ?? null]];
    const inner = patchBetween(old, now);
    return keysOf(inner).length > 0 ? [[key, inner]] : [];
  });
  return Object.fromEntries(changes);
}

/**
 * @param {Json} value
 * @param {Json} patch
 * @returns {Json}
 */
export function patched(value, patch) {
  if (!isObject(patch)) return patch;
  const result = isObject(value) ? { ...value } : {};
  for (const [key, change] of Object.entries(patch)) {
    setValue(result, [key], change === null ? undefined : patched(valueAt(result, [key]), change));
  }
  return result;
}

/**
 * @param {Json[]} list
 * @param {Json[]} others
 */
export const without = (list, others) => list.filter((entry) => !others.some((other) => same(entry, other)));

/**
 * Finds an entry of a list by its name, or else by the name that it had.
 * @param {Json[]} list
 * @param {string} name
 */
export const entryKnownAs = (list, name) =>
  list.find((entry) => entry.name === name) ?? list.find((entry) => entry.was === name);

/**
 * Keeps both sides' changes to a common ancestor. Where both changed one value, mine wins.
 * @param {Json} ancestor
 * @param {Json} mine
 * @param {Json} theirs
 * @returns {Json}
 */
export function merged(ancestor, mine, theirs) {
  if (same(ancestor, mine) || same(mine, theirs)) return theirs;
  if (same(ancestor, theirs)) return mine;
  if (isObject(mine) && !("$typed" in mine) && isObject(theirs)) {
    const members = keysOf(theirs, mine).map((key) => [key, merged(ancestor?.[key], mine[key], theirs[key])]);
    return Object.fromEntries(members.filter(([, value]) => value !== undefined));
  }
  const lists = [ancestor ?? [], mine ?? [], theirs ?? []];
  if (!lists.every(Array.isArray)) return mine;
  const [old, own, other] = lists;
  if (lists.flat().every((entry) => isObject(entry)) && lists.flat().some((entry) => "name" in entry)) {
    return mergedByName(old, own, other);
  }
  return [...without(other, without(old, own)), ...without(own, [...old, ...other])];
}

/** @param {Json} entry */
const savedName = (entry) => entry.$savedName ?? entry.name;

/**
 * Their entries keep their places, since a flavor's index is its identity to apps. My new ones follow.
 * @param {Json[]} ancestor
 * @param {Json[]} mine
 * @param {Json[]} theirs
 */
function mergedByName(ancestor, mine, theirs) {
  const unplaced = new Set(mine);
  const kept = theirs.flatMap((their) => {
    const old = ancestor.find((entry) => entryKnownAs(theirs, entry.name) === their);
    const own = [...unplaced].find((entry) => savedName(entry) === savedName(old ?? their));
    unplaced.delete(own);
    if (own) return [merged(old, own, their)];
    return old ? [] : [their];
  });
  return [...kept, ...without([...unplaced], ancestor)];
}
