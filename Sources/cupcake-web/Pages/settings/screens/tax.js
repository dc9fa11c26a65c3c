// Tax. What the settings call a class, the owner's screens call a tax group.
import { descendants, keysOf, same } from "../documents.js";
import { get, redraw, set, state } from "../draft.js";
import { button, buttons, card, columns, make, remark } from "../elements.js";
import { entries, faultNote, field, showFaults } from "../fields.js";
import * as kinds from "../kinds.js";

/** @typedef {import("../documents.js").Json} Json */

const classes = ["tax", "classes"];
export const taxClassNames = () => keysOf(get(classes));

/** @type {import("../definitions.js").Setting} */
export const taxClass = {
  label: "Tax group",
  kind: kinds.choice(taxClassNames),
  unset: "The usual one",
  faults: { unknown_value: "That tax group is gone. Choose another." },
};

/** @param {Json[]} rates */
const ratesText = (rates) => rates.map(({ name, percent }) => `${name} ${percent}%`).join(" and ") || "no tax";

/** @type {(before: Json, after: Json) => string[]} */
const classChanges = (before = {}, after = {}) =>
  keysOf(after, before)
    .filter((name) => !same(before[name], after[name]))
    .map((name) => {
      if (!after[name]) return `Removed the tax group ${name}`;
      if (!before[name]) return `Added the tax group ${name}: ${ratesText(after[name])}`;
      return `Tax group ${name}: ${ratesText(before[name])} → ${ratesText(after[name])}`;
    });

/** @param {string} name What was in the group is left to be corrected, since no other tax can be assumed for it. */
function removeClass(name) {
  set([...classes, name], undefined);
  if (taxClassNames().length === 0) {
    const uses = descendants(state.draft).filter(
      ({ path, value }) => value && /taxClass$/i.test(String(path[path.length - 1])),
    );
    for (const path of [...uses.map((use) => use.path), ["tax", "default"]]) set(path, undefined);
  }
  redraw();
}

/** @param {string} name */
function classCard(name) {
  const path = [...classes, name];
  const rates = entries(path, {
    noun: "a tax",
    keepsEmpty: true,
    blank: () => ({ name: kinds.missing(), percent: kinds.missing() }),
    draw: (rate) => [
      columns(
        field([...rate, "name"], {
          label: "Tax’s name",
          kind: kinds.text(64),
          required: true,
          unset: "Such as VAT",
        }),
        field([...rate, "percent"], { label: "Rate", kind: kinds.percent, required: true }),
      ),
    ],
  });
  const remove = button("Remove this group", () => removeClass(name), {
    class: "danger",
    "aria-label": `Remove this group, ${name}`,
  });
  return card(
    name,
    get(path).length === 0 && remark("No tax is charged on what is in this group."),
    rates,
    buttons(remove),
  );
}

function newClassForm() {
  const isFirst = taxClassNames().length === 0;
  const note = faultNote(classes);
  const input = make("input", {
    id: "new-group",
    maxlength: 64,
    placeholder: isFirst ? "Standard" : "Such as Zero-rated",
    "aria-describedby": note.id,
  });
  function add() {
    const name = input.value.trim() || (isFirst ? "Standard" : "");
    if (!name || name.includes("/") || taxClassNames().includes(name)) {
      state.faults.set("tax.classes", "Type a name that no other group has, without a /.");
      showFaults();
      return;
    }
    set(classes, { ...get(classes), [name]: isFirst ? [{ name: kinds.missing(), percent: kinds.missing() }] : [] });
    if (isFirst) set(["tax", "default"], name);
    redraw();
  }
  return card(
    "",
    remark(
      isFirst
        ? "No tax is charged. To charge it, add a group for the things that are taxed alike."
        : "Add a group for anything that is taxed differently.",
    ),
    make("div", { class: "field" }, make("label", { for: input.id }, "Name of a new group"), input, note),
    button("Add a tax group", add, { class: "adder" }),
  );
}

/** @type {import("../definitions.js").Screen} */
export const tax = {
  id: "tax",
  title: "Tax",
  settings: {
    "tax.included": { label: "Prices include tax", kind: kinds.toggle(), hint: "Otherwise it is added to the bill." },
    "tax.classes": {
      label: "Tax group",
      kind: { changes: classChanges },
      faults: { disagreement: "This group has the same tax twice." },
    },
    "tax.default": {
      ...taxClass,
      label: "Usual tax",
      unset: "None",
      faults: { ...taxClass.faults, required: "Choose the group for whatever has none of its own." },
    },
    "shop.deliveryTaxClass": { ...taxClass, label: "Tax on delivery", unset: "As the things delivered" },
    "shop.taxNumber": { label: "Tax number", kind: kinds.text(50), hint: "Receipts show it." },
  },
  draw: () => [
    card(
      "",
      field(["tax", "included"]),
      taxClassNames().length > 0 && columns(field(["tax", "default"]), field(["shop", "deliveryTaxClass"])),
      field(["shop", "taxNumber"]),
    ),
    ...taxClassNames().map(classCard),
    newClassForm(),
  ],
};
