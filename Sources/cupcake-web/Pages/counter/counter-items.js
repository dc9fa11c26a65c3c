// The rows of items in the order editor: flavors, products, and custom items with a price of their own.
import { setChoices } from "./counter-forms.js";
import { onOffer } from "./counter-menu.js";
import { amount, fieldFault, parseAmount, plainAmount, state } from "./counter-shop.js";
import { readToppings, showToppings } from "./counter-toppings.js";
import { approved } from "../shared/staff.js";
import { $, copyOf } from "../shared/view.js";

const list = $("#editor-items");
let currency;

const part = (row, name) => $(`[data-part="${name}"]`, row);

const menuChoices = (listings) =>
  onOffer(listings).map(({ name, soldOut }) => [name, soldOut ? `${name} (sold out)` : name]);

function fillFlavor(row, item) {
  setChoices(part(row, "flavor"), menuChoices(state.menu.flavors), item.flavor);
  showToppings($(".item-extras", row), item);
}

function optionField({ name, choices }, chosen = "") {
  const field = copyOf("#editor-option");
  const text = (choice) => (choice.cents > 0 ? `${choice.name} (+ ${amount(choice.cents, currency)})` : choice.name);
  $("label", field).textContent = name;
  Object.assign($("select", field).dataset, { part: `choices.${name}`, option: name });
  setChoices($("select", field), [["", "Choose…"], ...choices.map((choice) => [choice.name, text(choice)])], chosen);
  return field;
}

function fillProduct(row, { product, choices, message }) {
  const { options = [], messageLength = 0 } = state.menu.products.find(({ name }) => name === product) ?? {};
  const chosen = new Map(Object.entries(choices ?? {}));
  // An order keeps a choice whose option has since left the menu.
  const gone = [...chosen.keys()].filter((name) => !options.some((option) => option.name === name));
  const all = [...options, ...gone.map((name) => ({ name, choices: [] }))];
  setChoices(part(row, "product"), menuChoices(state.menu.products), product);
  $(".item-options", row).replaceChildren(...all.map((option) => optionField(option, chosen.get(option.name))));
  Object.assign(part(row, "message"), { value: message ?? "", placeholder: `Up to ${messageLength} characters` });
  part(row, "message").closest(".field").hidden = messageLength === 0 && !message;
  part(row, "product").onchange = ({ target }) => {
    fillProduct(row, { product: target.value, message: part(row, "message").value });
    nameControls();
  };
}

function fillCustom(row, item) {
  part(row, "name").value = item.name;
  part(row, "unitCents").value = "unitCents" in item ? plainAmount(item.unitCents, currency) : "";
  part(row, "allergens").value = item.allergens?.join(", ") ?? "";
  const classes = [["", "Usual"], ...state.shop.taxClasses.map((name) => [name, name])];
  setChoices(part(row, "taxClass"), classes, item.taxClass ?? "");
  $(".item-tax", row).hidden = classes.length === 1;
}

function addRow(item) {
  const row = copyOf("#editor-item");
  const kind = item.flavor ? "flavor" : item.product ? "product" : "custom";
  for (const field of row.querySelectorAll(".for-flavor, .for-product, .for-custom")) {
    if (!field.matches(`.for-${kind}`)) field.remove();
  }
  ({ flavor: fillFlavor, product: fillProduct, custom: fillCustom })[kind](row, item);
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

/** What a new order starts with. A shop may have no flavors, or nothing at all. */
export function firstItems() {
  const [[flavor], [product]] = [onOffer(state.menu.flavors), onOffer(state.menu.products)];
  if (flavor) return [{ flavor: flavor.name, quantity: state.menu.boxSizes[0] ?? state.menu.minQuantity }];
  return product ? [{ product: product.name, quantity: 1 }] : [];
}

export function showItems(items, itemsCurrency) {
  currency = itemsCurrency;
  list.replaceChildren();
  items.forEach(addRow);
  $("#add-flavor").hidden = onOffer(state.menu.flavors).length === 0;
  $("#add-product").hidden = onOffer(state.menu.products).length === 0;
  nameControls();
}

function readRow(row) {
  const quantity = part(row, "quantity");
  if (!/^\d{1,9}$/.test(quantity.value.trim())) throw fieldFault(quantity.name, "must be a whole number");
  const item = { quantity: Number(quantity.value) };
  if (part(row, "flavor")) return { ...item, flavor: part(row, "flavor").value, ...readToppings(row) };
  return { ...item, ...(part(row, "product") ? readProduct(row) : readCustom(row)) };
}

function readProduct(row) {
  const menus = [...row.querySelectorAll("[data-option]")];
  const open = menus.find((select) => !select.value);
  if (open) throw fieldFault(open.name, "must be chosen");
  const choices = Object.fromEntries(menus.map((select) => [select.dataset.option, select.value]));
  return { product: part(row, "product").value, choices, message: part(row, "message").value.trim() || undefined };
}

function readCustom(row) {
  const price = part(row, "unitCents");
  return {
    name: part(row, "name").value,
    unitCents: parseAmount(price.value, currency, price.name),
    taxClass: part(row, "taxClass").value || undefined,
    allergens: part(row, "allergens").value.split(",").map((name) => name.trim()).filter(Boolean),
  };
}

/** Returns the items as the daemon takes them, or throws a fault. */
export function readItems() {
  if (list.children.length === 0) throw fieldFault("items", "must have at least one item");
  return [...list.children].map(readRow);
}

function addAndFocus(item) {
  $("select, input", addRow(item)).focus();
  rowsChanged();
}

$("#add-flavor").onclick = () => addAndFocus({ flavor: onOffer(state.menu.flavors)[0].name, quantity: 1 });
$("#add-product").onclick = () => addAndFocus({ product: onOffer(state.menu.products)[0].name, quantity: 1 });
$("#add-custom").onclick = async () => (await approved("makeExceptions")) && addAndFocus({ name: "", quantity: 1 });
