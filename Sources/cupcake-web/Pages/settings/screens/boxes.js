// How cupcakes are sold: boxes, toppings and discounts.
import { allergens, foldedAllergens } from "../allergens.js";
import { unreadable } from "../draft.js";
import { card, columns, remark, wideColumns } from "../elements.js";
import { entries, field } from "../fields.js";
import * as kinds from "../kinds.js";
import { plainDigits } from "../prices.js";

/** @param {string} typed */
function typedSizes(typed) {
  const sizes = plainDigits(typed)
    .split(/[,;\s]+/)
    .filter((word) => !["", "and", "or"].includes(word));
  return sizes.every((size) => /^\d{1,9}$/.test(size))
    ? sizes.map(Number)
    : unreadable(typed, "Type whole numbers, such as 4, 6, 12.");
}

/** @type {import("../definitions.js").Screen} */
export const boxes = {
  id: "boxes",
  title: "Boxes and toppings",
  settings: {
    "menu.boxSizes": {
      label: "Box sizes",
      kind: kinds.typedList(typedSizes, (sizes) => sizes.join(", ")),
      unset: "Any number",
      hint: "Such as 4, 6, 12. An order’s cupcakes must then fill whole boxes.",
      faults: { disagreement: "No order between the fewest and the most cupcakes would fill these boxes." },
    },
    "menu.minQuantity": { label: "Fewest cupcakes in an order", kind: kinds.number(), required: true },
    "menu.maxQuantity": {
      label: "Most cupcakes in an order",
      kind: kinds.number(),
      required: true,
      faults: {
        out_of_range: "This is below the fewest, or allows a larger order than the shop can take at these prices.",
      },
    },
    "menu.cakeCents": {
      label: "Usual price of a cupcake",
      kind: kinds.price,
      required: true,
      hint: "For a flavor that has no price of its own.",
    },
    "menu.frostingCents": { label: "Extra frosting", kind: kinds.price, required: true },
    "menu.sprinklesCents": { label: "Sprinkles", kind: kinds.price, required: true },
    "menu.frostingAllergens": { ...allergens, label: "Allergens in extra frosting" },
    "menu.sprinklesAllergens": { ...allergens, label: "Allergens in sprinkles" },
    "menu.extras": { label: "Extras", kind: kinds.namedList("extra") },
    "menu.extras.name": kinds.entryName,
    "menu.extras.cents": { label: "Price", kind: kinds.price, required: true },
    "menu.extras.allergens": allergens,
  },
  draw: () => [
    card(
      "Boxes",
      field(["menu", "boxSizes"]),
      wideColumns(field(["menu", "minQuantity"]), field(["menu", "maxQuantity"])),
      field(["menu", "cakeCents"]),
    ),
    card(
      "Toppings",
      remark("Each price is for one cupcake."),
      ...["frosting", "sprinkles"].flatMap((name) => [
        field(["menu", `${name}Cents`]),
        foldedAllergens(["menu", `${name}Allergens`]),
      ]),
    ),
    card(
      "Your own extras",
      entries(["menu", "extras"], {
        noun: "an extra",
        isOrdered: true,
        blank: () => ({ name: kinds.missing(), cents: kinds.missing() }),
        draw: (path) => [
          columns(field([...path, "name"]), field([...path, "cents"])),
          foldedAllergens([...path, "allergens"]),
        ],
      }),
    ),
  ],
};

/** @type {import("../definitions.js").Screen} */
export const discounts = {
  id: "discounts",
  title: "Discounts",
  settings: {
    "menu.quantityDiscounts": {
      label: "Discounts",
      kind: { list: { noun: "a discount", words: ({ from, percent }) => `${percent}% off ${from} cupcakes or more` } },
    },
    "menu.quantityDiscounts.from": {
      label: "From",
      kind: kinds.number("cupcakes"),
      required: true,
      faults: { disagreement: "Another discount starts at this number." },
    },
    "menu.quantityDiscounts.percent": { label: "Take off", kind: kinds.percent, required: true },
  },
  draw: () => [
    card(
      "",
      remark("A discount counts cupcakes, and comes off only those. An order gets the last one that it reaches."),
      entries(["menu", "quantityDiscounts"], {
        noun: "a discount",
        blank: () => ({ from: kinds.missing(), percent: kinds.missing() }),
        draw: (path) => [columns(field([...path, "from"]), field([...path, "percent"]))],
      }),
    ),
  ],
};
