// How customers get their orders, and where the shop delivers.
import { get, groupedZones, listAt } from "../draft.js";
import { card, columns, remark } from "../elements.js";
import { entries, field } from "../fields.js";
import * as kinds from "../kinds.js";

/** @typedef {import("../documents.js").Json} Json */

const zones = ["shop", "deliveryZones"];

/** @param {string[]} codes */
const codesText = (codes) => codes.join(", ").replaceAll("...", " to ");

/** @type {(zone: Json, settings: Json) => string} */
function zoneText({ codes, feeCents, minimumCents }, settings) {
  const fee = typeof feeCents === "number" ? `for ${kinds.price.words?.(feeCents, settings)}` : "at the usual fee";
  const minimum = minimumCents ? `, on orders from ${kinds.price.words?.(minimumCents, settings)}` : "";
  return `${codesText(codes)} ${fee}${minimum}`;
}

/** @param {string} typed */
const typedCodes = (typed) =>
  kinds.splitAtCommas(typed).map((code) => code.replace(/\s*(…|\.\.\.)\s*|\s+to\s+/i, "..."));

/** @type {import("../definitions.js").Screen} */
export const delivery = {
  id: "delivery",
  title: "Pickup and delivery",
  settings: {
    "shop.handovers": {
      label: "You offer",
      kind: kinds.someOf({ pickup: "Pickup", delivery: "Delivery" }),
      redraws: true,
      faults: { required: "Choose pickup, delivery or both." },
    },
    "shop.requiredContact": {
      label: "Customers must give",
      unset: "None",
      kind: kinds.someOf({ phone: "A phone number", email: "An email address" }),
    },
    "shop.deliveryFeeCents": { label: "Usual delivery fee", kind: kinds.price, unset: "Free" },
    "shop.deliveryZones": {
      label: "Delivery zones",
      kind: { list: { noun: "a delivery zone", words: zoneText, tidied: groupedZones } },
      faults: { disagreement: "These look like UK postcodes. Choose your country under “Your shop”." },
    },
    "shop.deliveryZones.codes": {
      label: "Postal codes",
      kind: kinds.typedList(typedCodes, codesText, { rows: 2, autocapitalize: "characters" }),
      required: true,
      hint: "Whole codes or their beginnings, with commas between: BS1, BS3 to BS8.",
    },
    "shop.deliveryZones.feeCents": { label: "Fee", kind: kinds.price, unset: "Usual" },
    "shop.deliveryZones.minimumCents": { label: "Smallest order", kind: kinds.price, unset: "Any" },
  },
  draw: () => [
    card("", field(["shop", "handovers"]), field(["shop", "requiredContact"])),
    (listAt(["shop", "handovers"]).includes("delivery") || get(zones)) &&
      card(
        "Delivery",
        field(["shop", "deliveryFeeCents"]),
        remark("With no zones, you deliver anywhere. With any, you deliver only to those."),
        entries(zones, {
          noun: "a zone",
          blank: () => ({ codes: kinds.missing() }),
          draw: (zone) => [
            field([...zone, "codes"]),
            columns(field([...zone, "feeCents"]), field([...zone, "minimumCents"])),
          ],
        }),
      ),
  ],
};
