// Ticks a thing's allergens.
import { capitalized } from "../shared/view.js";
import { descendants } from "./documents.js";
import { listAt, setList, state } from "./draft.js";
import { make } from "./elements.js";
import { field, folded } from "./fields.js";
import { chip, splitAtCommas } from "./kinds.js";

/** @typedef {import("./documents.js").Path} Path */

/** The fourteen that UK and EU law names. */
const regulated =
  "celery crustaceans egg fish gluten lupin milk molluscs mustard nuts peanuts sesame soya sulphites".split(" ");

/** @param {string} name The same for `Eggs` and `egg`. */
const stem = (name) => name.trim().toLowerCase().replace(/s$/, "");

/** The fourteen, and whatever else the menu names, each in the menu's own spelling. */
function offered() {
  const used = descendants(state.draft.menu).filter(({ path }) => /allergens$/i.test(String(path[path.length - 2])));
  const names = [...regulated, ...used.map(({ value }) => value)].filter(stem);
  return [...new Map(names.map((name) => [stem(name), name])).values()];
}

/** @param {Path} path */
function control(path) {
  let ticked = listAt(path);
  const others = make("input", { "aria-label": "Other allergens", placeholder: "Others, such as wheat, almonds" });
  const update = () => setList(path, [...new Set([...ticked, ...splitAtCommas(others.value)])]);
  others.addEventListener("input", update);
  const chips = offered().map((name) =>
    chip(capitalized(name), ticked.map(stem).includes(stem(name)), (isOn) => {
      ticked = [...ticked.filter((other) => stem(other) !== stem(name)), ...(isOn ? [name] : [])];
      update();
    }),
  );
  return make("div", { class: "chips allergen-chips" }, chips, others);
}

/** @type {import("./definitions.js").Setting} */
export const allergens = {
  label: "Allergens",
  unset: "None",
  hint: "UK and EU law also asks you to name each cereal with gluten, and each kind of nut.",
  kind: { isGroup: true, control, words: (list) => list.join(", ") || "none" },
};

/** @param {Path} path For a small thing, whose allergens are listed in one line until that is opened. */
export function foldedAllergens(path) {
  const title = () => `Allergens: ${listAt(path).join(", ") || "none listed"}`;
  const element = folded(path, title(), field(path, { label: "It contains" }));
  element.addEventListener("input", () => element.firstElementChild?.replaceChildren(title()));
  return element;
}
