// Puts an order's parts into words, in the same way for customers and for staff.

export const addressFields = ["streetAddress", "city", "zip", "country"];

export const isOpen = ({ status }) => status !== "delivered" && status !== "cancelled";

/** Joins the texts that are not empty, one to a line. */
export const lines = (...texts) => texts.filter(Boolean).join("\n");

export const itemName = (item) => item.flavor ?? (item.name || "Custom");

export const itemTitle = (item) => `${item.quantity || 0} × ${itemName(item)}`;

export function itemToppings({ extraFrosting, addSprinkles, extras }) {
  return [extraFrosting && "Extra frosting", addSprinkles && "Sprinkles", ...extras].filter(Boolean).join(", ");
}

/** Returns a delivery's address, which leaves out the shop's own country. A pickup has none. */
export function addressText({ handover, streetAddress, city, zip, displayZip = zip, country }, shop) {
  if (handover !== "delivery") return "";
  return lines(streetAddress, `${city} ${displayZip}`.trim(), country !== shop.defaultCountry && country);
}

export const taxNumberText = ({ taxNumber }) => taxNumber && `Tax number: ${taxNumber}`;
