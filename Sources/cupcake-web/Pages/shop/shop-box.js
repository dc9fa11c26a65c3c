// The box of cupcakes on the order form. The form's controls edit one of its items at a time.
import { showPlate, styleCupcake } from "./cupcakes.js";
import { itemTitle, itemToppings } from "../shared/order-text.js";
import { $, bind, capitalized, faultText, fill, money, showList, showRows } from "../shared/view.js";

const maxItems = 50;
const form = $("#shop");
const { quantity, specialRequestEnabled, extraFrosting, addSprinkles } = form.elements;
let menu, price, dueDate;
let items = [];
let current = 0;

export const readBox = () => items;

/** Fills the box with these items. With none, it gets the fewest cakes allowed of the first flavor on sale. */
export function writeBox(given = []) {
  items = given.map(({ flavor, quantity, extraFrosting, addSprinkles, extras }) => {
    return { flavor, quantity, extraFrosting, addSprinkles, extras };
  });
  if (items.length === 0) items.push(newItem(menu.minQuantity));
  edit(items.length - 1);
}

/** Shows the menu as it is on a day, since flavors have seasons. */
export function showMenu(reply, day) {
  menu = reply.menu;
  dueDate = day;
  price = (cents) => money(cents, menu.currency, reply.currencyDecimals);
  showList($("#shop-extras"), menu.extras, {
    template: "#extra",
    key: (extra) => extra.name,
    update(row, { name, cents }) {
      fill(row, { name, price: `+${price(cents)} each` });
      $("input", row).value = name;
    },
  });
  fill(form, {
    frostingPrice: `+${price(menu.frostingCents)} each`,
    sprinklesPrice: `+${price(menu.sprinklesCents)} each`,
    toppings: menu.extras.length > 0 ? "Frosting, sprinkles and more" : "Frosting and sprinkles",
    discounts: menu.quantityDiscounts.map(({ from, percent }) => `${percent}% off ${from} or more.`).join(" "),
  });
  if (items.length > 0) show();
}

/** Shows the faults of the items that are not being edited, and returns the rest, named as the form's fields are. */
export function placeItemFaults(faults) {
  const rows = $("#box").children;
  for (const row of rows) $(".fault", row).textContent = "";
  return faults.flatMap((fault) => {
    // The menu's range is a rule about the whole order, and its fault says so.
    if (fault.field === "items") return { ...fault, field: "quantity", isSentence: fault.code === "out_of_range" };
    const [, index, field] = fault.field.match(/^items\[(\d+)\]\.(\w+)/) ?? [];
    if (!index) return fault;
    if (Number(index) === current) return { ...fault, field };
    if (rows[index]) $(".fault", rows[index]).textContent = faultText(capitalized(field), fault);
    return [];
  });
}

function isOffered({ retired, season }) {
  if (retired || !season) return !retired;
  const date = dueDate.slice(-5);
  const { from, until } = season;
  return from <= until ? from <= date && date <= until : from <= date || date <= until;
}

function newItem(quantity) {
  const onSale = menu.flavors.filter((flavor) => isOffered(flavor) && !flavor.soldOut);
  const flavor = onSale.find(({ name }) => !items.some((item) => item.flavor === name)) ?? onSale[0];
  return { flavor: flavor?.name, quantity, extraFrosting: false, addSprinkles: false, extras: [] };
}

function edit(index) {
  current = index;
  const item = items[current];
  quantity.value = item.quantity;
  specialRequestEnabled.checked = itemToppings(item) !== "";
  show();
}

/** Returns the fewest and the most cakes that the current item can have, given the others. */
function quantityRange() {
  const others = items.reduce((sum, item, index) => sum + (index === current ? 0 : item.quantity || 0), 0);
  return { min: Math.max(menu.minQuantity - others, 1), max: Math.max(menu.maxQuantity - others, 1) };
}

function show() {
  const item = items[current];
  const isMixed = items.length > 1;
  showFlavors(item);
  extraFrosting.checked = item.extraFrosting;
  addSprinkles.checked = item.addSprinkles;
  for (const extra of form.querySelectorAll("[name=extras]")) extra.checked = item.extras.includes(extra.value);
  $("#extras").hidden = !specialRequestEnabled.checked;
  const { max } = quantityRange();
  // The least is 1 even where the menu asks for more, since other flavors can make up the number.
  Object.assign(quantity, { min: 1, max });
  $("#fewer").setAttribute("aria-disabled", item.quantity <= 1);
  $("#more").setAttribute("aria-disabled", item.quantity >= max);
  fill(form, { range: `${menu.minQuantity} to ${menu.maxQuantity}${isMixed ? " in all" : ""}` });
  $("#add-item").hidden = items.length >= maxItems;
  $("#box").hidden = !isMixed;
  showRows($("#box"), items, "#box-item", showRow);
  showPlate($(".plate", form), items, menu);
}

function showFlavors(item) {
  // The chosen flavor stays in sight when it is no longer offered, so that its fault can be understood.
  const flavors = menu.flavors.filter((flavor) => isOffered(flavor) || flavor.name === item.flavor);
  $("#flavors").classList.toggle("described", flavors.some((flavor) => flavor.description || flavor.allergens.length));
  showList($("#flavors"), flavors, {
    template: "#flavor",
    key: (flavor) => flavor.name,
    update(tile, { name, description, allergens, soldOut, cakeCents, surchargeCents }) {
      fill(tile, {
        name,
        description,
        price: soldOut ? "Sold out" : `${price(cakeCents)} each`,
        surcharge: surchargeCents > 0 && !soldOut ? `+${price(surchargeCents)} per order` : "",
        allergens: allergens.length > 0 ? `Contains ${allergens.join(", ")}` : "",
      });
      styleCupcake($("svg", tile), { flavor: name, extraFrosting: true }, menu);
      Object.assign($("input", tile), { value: name, disabled: soldOut, checked: name === item.flavor });
    },
  });
}

function showRow(row, item, index) {
  const title = itemTitle(item);
  fill(row, { title, detail: itemToppings(item) });
  styleCupcake($(".cupcake", row), item, menu);
  row.setAttribute("aria-current", index === current);
  bind($(".edit", row), `Edit ${title}`, () => change(index));
  bind($(".remove", row), `Remove ${title}`, () => {
    items.splice(index, 1);
    change(Math.min(index < current ? current - 1 : current, items.length - 1));
  });
}

/** Moves the controls to an item, and tells the form that the box has changed. */
function change(index) {
  edit(index);
  $("#flavors :checked:enabled")?.focus();
  $("#cakes").dispatchEvent(new Event("input", { bubbles: true }));
}

$("#cakes").addEventListener("input", ({ target }) => {
  if (!target.name) return;
  const hasToppings = specialRequestEnabled.checked;
  items[current] = {
    flavor: target.name === "flavor" ? target.value : items[current].flavor,
    quantity: quantity.valueAsNumber,
    extraFrosting: hasToppings && extraFrosting.checked,
    addSprinkles: hasToppings && addSprinkles.checked,
    extras: hasToppings ? [...form.querySelectorAll("[name=extras]:checked")].map((extra) => extra.value) : [],
  };
  show();
});

$("#add-item").onclick = () => {
  items.push(newItem(1));
  current = items.length - 1;
  items[current].quantity = quantityRange().min;
  change(current);
};

for (const [button, step] of [["#fewer", -1], ["#more", 1]]) {
  $(button).onclick = () => {
    quantity.value = Math.min(Math.max(Math.round(quantity.value) + step, quantity.min), quantity.max);
    quantity.dispatchEvent(new Event("input", { bubbles: true }));
  };
}
