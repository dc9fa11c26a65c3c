// The rows of items in the order editor: flavors from the menu, and custom items with a price of their own.
import { setChoices } from "./counter-forms.js";
import { fieldFault, parseAmount, plainAmount, state } from "./counter-shop.js";
import { $, copyOf, fill } from "../shared/view.js";

const list = $("#editor-items");
const toppings = { extraFrosting: "Extra frosting", addSprinkles: "Sprinkles" };
let currency;

const part = (row, name) => $(`[data-part="${name}"]`, row);

function flavorChoices() {
  const offered = state.menu.flavors.filter((flavor) => !flavor.retired);
  return offered.map(({ name, soldOut }) => [name, soldOut ? `${name} (sold out)` : name]);
}

function addExtra(row, text, isChecked, dataset) {
  const label = fill(copyOf("#editor-extra"), { name: text });
  $("input", label).checked = Boolean(isChecked);
  Object.assign($("input", label).dataset, dataset);
  $(".item-extras", row).append(label);
}

function fillFlavor(row, item) {
  setChoices(part(row, "flavor"), flavorChoices(), item.flavor);
  for (const [topping, text] of Object.entries(toppings)) addExtra(row, text, item[topping], { topping });
  // An order keeps an extra that has since left the menu.
  const extras = new Set([...state.menu.extras.map((extra) => extra.name), ...(item.extras ?? [])]);
  for (const extra of extras) addExtra(row, extra, item.extras?.includes(extra), { extra });
}

function fillCustom(row, item) {
  part(row, "name").value = item.name;
  part(row, "unitCents").value = "unitCents" in item ? plainAmount(item.unitCents, currency) : "";
  const classes = [["", "Usual"], ...state.shop.taxClasses.map((name) => [name, name])];
  setChoices(part(row, "taxClass"), classes, item.taxClass ?? "");
  $(".item-tax", row).hidden = classes.length === 1;
}

function addRow(item) {
  const row = copyOf("#editor-item");
  const isCustom = !("flavor" in item);
  for (const unused of row.querySelectorAll(isCustom ? ".for-flavor" : ".for-custom")) unused.remove();
  (isCustom ? fillCustom : fillFlavor)(row, item);
  part(row, "quantity").value = item.quantity;
  $("button", row).onclick = () => {
    row.remove();
    list.focus();
    rowsChanged();
  };
  return list.appendChild(row);
}

/** Names each control as the daemon names its faults, such as `items[1].quantity`. */
function nameControls() {
  [...list.children].forEach((row, index) => {
    for (const control of row.querySelectorAll("[data-part]")) {
      control.id = control.name = `items[${index}].${control.dataset.part}`;
      control.previousElementSibling.htmlFor = control.id;
      control.ariaLabel = `${control.previousElementSibling.textContent}, item ${index + 1}`;
    }
    $("button", row).ariaLabel = `Remove item ${index + 1}`;
  });
}

function rowsChanged() {
  nameControls();
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

export function firstItem() {
  return { flavor: state.menu.flavors.find((flavor) => !flavor.retired)?.name ?? "", quantity: state.menu.minQuantity };
}

export function showItems(items, itemsCurrency) {
  currency = itemsCurrency;
  list.replaceChildren();
  items.forEach(addRow);
  nameControls();
}

function readRow(row) {
  const quantity = part(row, "quantity");
  if (!/^\d{1,9}$/.test(quantity.value.trim())) throw fieldFault(quantity.name, "must be a whole number");
  const item = { quantity: Number(quantity.value) };
  if (!part(row, "flavor")) {
    const price = part(row, "unitCents");
    const unitCents = parseAmount(price.value, currency, price.name);
    return { ...item, name: part(row, "name").value, unitCents, taxClass: part(row, "taxClass").value || undefined };
  }
  for (const box of row.querySelectorAll("[data-topping]")) item[box.dataset.topping] = box.checked;
  const extras = [...row.querySelectorAll("[data-extra]:checked")].map((box) => box.dataset.extra);
  return { ...item, flavor: part(row, "flavor").value, extras };
}

/** Returns the items as the daemon takes them, or throws a fault. */
export function readItems() {
  if (list.children.length === 0) throw fieldFault("items", "must have at least one flavor or custom item");
  return [...list.children].map(readRow);
}

function addAndFocus(item) {
  $("select, input", addRow(item)).focus();
  rowsChanged();
}

$("#add-flavor").onclick = () => addAndFocus({ ...firstItem(), quantity: 1 });
$("#add-custom").onclick = () => addAndFocus({ name: "", quantity: 1 });
