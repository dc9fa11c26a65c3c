// The basket on the order form, line by line, with each line's toppings, allergens and faults.
/* oxlint-disable unicorn/prefer-add-event-listener -- Showing a control again must replace its handlers. */
import { addLineLike, basketLines, editLine, emptyPlaces } from "./basket.js";
import { listingOf, offer, toppings } from "./offer.js";
import { showPicture } from "./pictures.js";
import { chosenDay } from "./shop-handover.js";
import { askAboutProduct, hasQuestions } from "./shop-product.js";
import { additionText, allergensOrAsk, whyNoMore } from "./shop-words.js";
import { showStepper } from "./stepper.js";
import { clashingAllergens, itemMessage, itemName, itemToppings } from "../shared/order-text.js";
import { $, bind, capitalized, faultText, fill, showList } from "../shared/view.js";

/**
 * @typedef {import("./offer.js").Item} Item
 * @typedef {import("./basket.js").Line} Line
 * @typedef {ReturnType<typeof toppings>[number]} Topping
 * @typedef {{field: string, code?: string, message: string}} Fault
 */

/**
 * What the daemon last said of each item. An edit makes a new item, so nothing that is out of date is found here.
 * @type {WeakMap<Item, {allergens?: string[], clashes?: string[], fault?: string}>}
 */
const verdicts = new WeakMap();

/**
 * Shows what a quote says of these items.
 * @param {Item[]} items
 * @param {{items: {allergens?: string[]}[], clashes: unknown}} quote
 */
export function showQuotedItems(items, quote) {
  items.forEach((item, index) => {
    verdicts.set(item, { allergens: quote.items[index].allergens ?? [], clashes: clashingAllergens(quote, index) });
  });
  showWholeFault("");
}

/**
 * Shows the faults that are about these items, and returns the others.
 * @param {Item[]} items
 * @param {Fault[]} faults
 * @param {boolean} isFinal Until the customer orders, a box that is still being filled is no fault.
 */
export function placeItemFaults(items, faults, isFinal) {
  items.forEach((item, index) => {
    const prefix = `items[${index}].`;
    const fault = faults.find(({ field }) => field.startsWith(prefix));
    verdicts.set(item, { fault: fault && lineFaultText(item, fault, fault.field.slice(prefix.length)) });
  });
  const whole = faults.find(({ field }) => field === "items");
  // The menu's range and its boxes are rules about the whole order, and their faults say so.
  const isSentence = whole?.code === "out_of_range";
  const isEarly = isSentence && !isFinal && emptyPlaces() > 0;
  const text = whole ? faultText("Your order", { code: whole.code, message: whole.message, isSentence }) : "";
  showWholeFault(isEarly ? "" : text);
  return faults.filter(({ field }) => !/^items($|\[)/.test(field));
}

/** @param {string} text */
function showWholeFault(text) {
  $("#basket-fault").textContent = text;
  showLines();
}

/**
 * @param {Item} item
 * @param {Fault} fault
 * @param {string} member
 */
function lineFaultText(item, { code, message }, member) {
  if (!listingOf(item)) return `${item.flavor ?? item.product} is no longer on the menu. Remove it to go on.`;
  return faultText(capitalized(member.replace(/^choices\./, "")), { code, message, isSentence: false });
}

/**
 * @param {Item} item
 * @param {Topping} topping
 */
const hasTopping = (item, { key, name }) => Boolean(key ? item[key] : item.extras?.includes(name));

/**
 * Returns an item's allergens by the menu, for while it has no quote.
 * @param {Item} item
 */
function menuAllergens(item) {
  const listing = listingOf(item);
  const choices = (listing?.options ?? []).map((option) => {
    return option.choices.find(({ name }) => name === item.choices?.[option.name]);
  });
  const parts = [listing, ...choices, ...toppings().filter((topping) => hasTopping(item, topping))];
  return [...new Set(parts.flatMap((part) => part?.allergens ?? []))];
}

export function showLines() {
  $("#basket").hidden = basketLines().length === 0;
  showList($("#lines"), basketLines(), {
    template: "#line",
    key: (/** @type {Line} */ { key }) => key,
    update: showLine,
  });
}

/**
 * @param {HTMLElement} row
 * @param {Line} line
 */
function showLine(row, line) {
  const { item } = line;
  const { allergens = menuAllergens(item), clashes, fault } = verdicts.get(item) ?? {};
  const listing = listingOf(item);
  const name = [itemName, itemToppings].flatMap((words) => words(/** @type {any} */ (item)) || []).join(", ");
  fill(row, {
    title: name,
    message: itemMessage({ message: item.message }),
    allergens: allergensOrAsk(allergens),
    clash: clashes?.length ? `Clashes with your allergies: ${clashes.join(", ")}` : "",
    fault,
  });
  showPicture($(".picture", row), item, offer.menu);
  showStepper($(".stepper", row), {
    name: `${name} in the basket`,
    count: item.quantity,
    set: (quantity) => editLine(line, { quantity }),
    add: () => editLine(line, { quantity: item.quantity + 1 }),
    whyNoMore: listing ? whyNoMore(listing, chosenDay()) : `${name} is no longer on the menu.`,
  });
  bind($(".remove", row), `Remove ${name}`, () => editLine(line, { quantity: 0 }));

  const hasAnswers = Boolean(item.message) || Object.keys(item.choices ?? {}).length > 0;
  $(".edit", row).hidden = !listing || !(hasQuestions(listing) || hasAnswers);
  bind($(".edit", row), `Edit ${name}`, async () => {
    const answers = listing && (await askAboutProduct(listing, item));
    if (answers) editLine(line, answers);
  });

  $(".requests", row).hidden = !item.flavor;
  $(".requests", row).setAttribute("aria-label", `Special requests for ${name}`);
  $(".requests", row).onclick = () => setToppingsOpen(row, $(".extras", row).hidden);
  if (item.flavor) showToppings(row, line);
}

/**
 * @param {HTMLElement} row
 * @param {boolean} isOpen
 */
function setToppingsOpen(row, isOpen) {
  $(".extras", row).hidden = !isOpen;
  $(".requests", row).setAttribute("aria-expanded", isOpen);
}

/**
 * @param {HTMLElement} row
 * @param {Line} line
 */
function showToppings(row, line) {
  const { extras = [], flavor } = line.item;
  // An extra that has left the menu stays in sight, so that it can be switched off.
  const gone = extras.filter((name) => !offer.menu.extras.some((extra) => extra.name === name));
  showList($(".toppings", row), [...toppings(), ...gone.map((name) => ({ name, cents: 0, allergens: [] }))], {
    template: "#topping",
    key: (/** @type {Topping} */ { key, name }) => key ?? `extra ${name}`,
    update(/** @type {HTMLElement} */ label, /** @type {Topping} */ topping) {
      const { key, name } = topping;
      const input = $("input", fill(label, { name, adds: additionText(topping, " each") }));
      input.checked = hasTopping(line.item, topping);
      input.onchange = () => {
        const others = extras.filter((extra) => extra !== name);
        editLine(line, key ? { [key]: input.checked } : { extras: input.checked ? [...others, name] : others });
      };
    },
  });
  $(".split", row).textContent = `More ${flavor}, with other toppings`;
  $(".split", row).onclick = () => {
    const added = $(`#lines > [data-key="${addLineLike(line).key}"]`);
    setToppingsOpen(row, false);
    setToppingsOpen(added, true);
    $(".toppings input", added).focus();
  };
}
