// The customer's name, address and contact details on the order form.
import { addressFields } from "../shared/order-text.js";
import { $, fill } from "../shared/view.js";

const form = $("#shop");
const extraFields = ["phone", "email", "allergies"];
const fields = ["name", ...addressFields, ...extraFields, "note"];

/** Returns every field. A pickup's address is empty, whatever was typed before it was hidden. */
export function readDetails(handover) {
  const value = (name) => (handover === "pickup" && addressFields.includes(name) ? "" : form.elements[name].value);
  return Object.fromEntries(fields.map((name) => [name, value(name)]));
}

export function writeDetails(order) {
  for (const name of fields) if (order[name]) form.elements[name].value = order[name];
  if (extraFields.some((name) => order[name])) $("#contact").open = true;
}

/** Sets the fields up for a shop. One that asks for no contact details and lists no allergens has them folded away. */
export function prepareDetails({ shop, menu }) {
  listCountries();
  form.elements.country.value = shop.defaultCountry ?? "";
  fill(form, { countryHint: shop.defaultCountry ? "" : "optional" });
  for (const name of ["phone", "email"]) {
    form.elements[name].required = shop.requiredContact.includes(name);
    fill(form, { [`${name}Hint`]: form.elements[name].required ? "" : "optional" });
  }
  const isExpected = shop.requiredContact.length > 0 || menu.flavors.some((flavor) => flavor.allergens.length > 0);
  $("#contact").open = $("#contact summary").hidden = isExpected;
}

function listCountries() {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  // Browsers also name unions, test regions, parts of countries and former countries.
  const others = "AN BU CP CQ CS DD DG DY EA EU EZ FX HV IC NH QO RH SU TP UK UN VD XA XB YD YU ZR ZZ".split(" ");
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const countries = codes.filter((code) => names.of(code) && !others.includes(code));
  const options = countries.map((code) => new Option(names.of(code), code));
  form.elements.country.append(...options.sort((a, b) => a.text.localeCompare(b.text)));
}
