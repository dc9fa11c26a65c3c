// The customer's name, address and contact details on the order form.
import { offer } from "./offer.js";
import { readAllergies, showAllergens, writeAllergies } from "./shop-allergies.js";
import { addressFields } from "../shared/order-text.js";
import { $, fill, stored, toast } from "../shared/view.js";

const form = $("#shop");
const foldedFields = ["phone", "email", "allergies"];
const typedFields = ["name", ...addressFields, "phone", "email", "note"];
/** Only what the customer has asked this device to remember. */
const remembered = stored("localStorage", "details");

/** Returns every field. A pickup's address is empty, whatever was typed before it was hidden. */
export function readDetails(handover) {
  const value = (name) => (handover === "pickup" && addressFields.includes(name) ? "" : form.elements[name].value);
  return { ...Object.fromEntries(typedFields.map((name) => [name, value(name)])), allergies: readAllergies() };
}

/** Fills the fields from an order, or without one from what is remembered. */
export function writeDetails(order) {
  const isRemembered = !offer.changedOrder && Boolean(remembered.get());
  const details = order ?? remembered.get() ?? {};
  for (const name of typedFields) form.elements[name].value = details[name] ?? "";
  form.elements.country.value ||= offer.shop.defaultCountry ?? "";
  writeAllergies(String(details.allergies ?? ""));
  if (foldedFields.some((name) => details[name])) $("#contact").open = true;
  $("#remembering").hidden = Boolean(offer.changedOrder);
  $("#remember").checked = isRemembered;
  $("#forget").hidden = !isRemembered;
}

/** Keeps the details of an order that has been placed, if the customer has asked for that. A note is for one order. */
export function rememberIfAsked() {
  if ($("#remember").checked) remembered.set({ ...readDetails("delivery"), note: "" });
}

/** Sets the fields up. A shop that asks for no contact details and lists no allergens has those folded away. */
export function showDetailFields() {
  const { shop, menu } = offer;
  showAllergens();
  fill(form, { countryHint: shop.defaultCountry ? "" : "optional" });
  for (const name of ["phone", "email"]) {
    form.elements[name].required = shop.requiredContact.includes(name);
    fill(form, { [`${name}Hint`]: form.elements[name].required ? "" : "optional" });
  }
  $("#contact summary").hidden = shop.requiredContact.length > 0 || menu.allergens.length > 0;
  $("#contact").open ||= $("#contact summary").hidden;
}

$("#remember").onchange = ({ target }) => target.checked || remembered.set(null);

$("#forget").onclick = () => {
  remembered.set(null);
  writeDetails(null);
  $("#name").focus();
  $("#allergies").dispatchEvent(new Event("input", { bubbles: true }));
  toast("This device has forgotten your details.");
};

listCountries();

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
