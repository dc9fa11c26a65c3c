// The customer's allergies on the order form: the menu's allergens to tick, and a field for anything else.
import { offer } from "./offer.js";
import { clashTexts, lines } from "../shared/order-text.js";
import { $, capitalized, confirmed, fill, showList } from "../shared/view.js";

const input = $("#allergies");
/** @returns {HTMLInputElement[]} */
const boxes = () => [...$("#allergens").querySelectorAll("input")];
/** The text that the fields were filled from, and how they then read. Unless they change, it is sent as it was. */
let written = { text: "", reading: "" };

function reading() {
  const ticked = boxes().filter((box) => box.checked);
  return [...ticked.map((box) => box.value), input.value.trim()].filter(Boolean).join(", ");
}

export const readAllergies = () => (reading() === written.reading ? written.text : reading());

/**
 * Ticks the parts of the text that are allergens of the menu, and leaves the rest in the field.
 * @param {string} text
 */
export function writeAllergies(text) {
  let rest = text.split(/[,\n]/).map((part) => part.trim());
  for (const box of boxes()) {
    const others = rest.filter((part) => part.toLowerCase() !== box.value.toLowerCase());
    box.checked = others.length < rest.length;
    rest = others;
  }
  input.value = rest.filter(Boolean).join(", ");
  written = { text, reading: reading() };
}

/** Offers the menu's allergens. One that is ticked stays, even if it has left the menu. */
export function showAllergens() {
  const ticked = boxes().flatMap((box) => (box.checked ? box.value : []));
  const names = [...new Set([...offer.menu.allergens, ...ticked])];
  names.sort((a, b) => a.localeCompare(b));
  showList($("#allergens"), names, {
    template: "#allergen",
    key: String,
    update(/** @type {HTMLElement} */ label, /** @type {string} */ name) {
      $("input", fill(label, { name: capitalized(name) })).value = name;
    },
  });
  $("#allergen-field").hidden = $("#allergy-advice").hidden = names.length === 0;
  $("label[for=allergies]").firstChild.textContent = names.length > 0 ? "Other allergies " : "Allergies ";
}

/**
 * Puts a quote's clashes to the customer. Resolves to true if there are none, or if they want the order all the same.
 * @param {{items: unknown[], clashes?: unknown[]}} quote
 */
export async function acceptsClashes(quote) {
  if (!quote.clashes?.length) return true;
  $("#question").classList.add("about-clash");
  const isAccepted = await confirmed({
    title: "This order clashes with your allergies",
    detail: lines(...clashTexts(quote).map((text) => `${text}.`), "The shop will make it as it is listed."),
    no: "Go back",
    yes: "Order it anyway",
  });
  $("#question").classList.remove("about-clash");
  return isAccepted;
}
