// The dialog that asks for a product's choices and its message.
/* oxlint-disable unicorn/prefer-add-event-listener -- Showing a control again must replace its handlers. */
import { offer, price } from "./offer.js";
import { showPicture } from "./pictures.js";
import { additionText, allergensOrAsk } from "./shop-words.js";
import { $, copyOf, fill, showFault, showRefusal } from "../shared/view.js";

/** @typedef {import("./offer.js").Listing} Listing */
/** @typedef {{choices?: Record<string, string>, message?: string}} Answers */

const dialog = $("#product-dialog");
const form = $("#product-form");
const messageInput = $("#message");

/** @param {Listing} listing */
export const hasQuestions = ({ options, messageLength }) => Boolean(options?.length || messageLength);

/** Counts as the daemon does, so an emoji is one character. */
const messageLength = () => [...new Intl.Segmenter().segment(messageInput.value.trim())].length;

/**
 * @param {import("./offer.js").Option} option
 * @param {number} index
 * @param {Answers} [answers]
 */
function optionField({ name, choices }, index, answers) {
  const field = fill(copyOf("#option"), { option: name });
  for (const choice of choices) {
    const label = fill(copyOf("#choice"), { name: choice.name, adds: additionText(choice) });
    // Nothing is chosen for the customer, unless there is nothing else.
    const checked = choices.length === 1 || answers?.choices?.[name] === choice.name;
    Object.assign($("input", label), { name: `option${index}`, value: choice.name, checked });
    $(".segments", field).append(label);
  }
  return field;
}

/**
 * Returns each option's choice, or undefined where there is none yet.
 * @param {Listing} product
 */
function chosen({ options = [] }) {
  return options.map(({ choices }, index) => {
    return choices.find(({ name }) => name === $(`[name=option${index}]:checked`, form)?.value);
  });
}

/** @param {Listing} product */
function showSoFar(product) {
  const choices = chosen(product);
  const cents = choices.reduce((sum, choice) => sum + (choice?.cents ?? 0), product.cents ?? 0);
  const allergens = new Set([...product.allergens, ...choices.flatMap((choice) => choice?.allergens ?? [])]);
  fill(form, {
    price: (choices.every(Boolean) ? "" : "From ") + price(cents),
    allergens: allergensOrAsk([...allergens]),
    room: `optional, ${messageLength()} of ${product.messageLength} characters`,
  });
}

/** @param {Listing} product */
function faults(product) {
  const found = chosen(product).flatMap((choice, index) => {
    return choice ? [] : [{ field: `option${index}`, message: "needs a choice" }];
  });
  const excess = messageLength() - (product.messageLength ?? 0);
  if (excess > 0) found.push({ field: "message", message: `is too long; take out ${excess} of its characters` });
  return found;
}

/**
 * Resolves to the answers, or to null if the customer leaves the dialog.
 * @param {Listing} product
 * @param {Answers} [answers] Those that were given before, when a line of the basket is changed.
 * @returns {Promise<Answers | null>}
 */
export function askAboutProduct(product, answers) {
  const options = product.options ?? [];
  fill(form, { title: product.name, description: product.description, action: answers ? "Save" : "Add to basket" });
  showPicture($(".picture", form), { product: product.name }, offer.menu);
  $("#options").replaceChildren(...options.map((option, index) => optionField(option, index, answers)));
  messageInput.closest(".field").hidden = !product.messageLength;
  messageInput.value = (product.messageLength && answers?.message) || "";
  showRefusal(form, null);
  showSoFar(product);
  form.oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    showFault(form, target.name, null);
    showSoFar(product);
  };
  dialog.showModal();
  return new Promise((resolve) => {
    // The event comes late, by when the dialog may be open for the next product.
    dialog.onclose = () => dialog.open || resolve(null);
    form.onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const fields = faults(product);
      if (fields.length > 0) return showRefusal(form, { fields });
      const choices = chosen(product).map((choice, index) => [options[index].name, choice?.name]);
      resolve({ choices: Object.fromEntries(choices), message: messageInput.value.trim() });
      dialog.close();
    };
  });
}
