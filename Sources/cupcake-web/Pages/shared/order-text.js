// Puts an order's parts into words, in the same way for customers and for staff.

export const addressFields = ["streetAddress", "city", "zip", "country"];

export const isOpen = ({ status }) => status !== "delivered" && status !== "cancelled";

/** Joins the texts that are not empty, one to a line. */
export const lines = (...texts) => texts.filter(Boolean).join("\n");

/** Such as "Vanilla" or "Celebration cake (8 inch, Lemon)", as a bill names it. */
export function itemName({ flavor, product, choices, name }) {
  if (!product) return flavor ?? (name || "Custom");
  const chosen = Object.values(choices ?? {});
  return chosen.length > 0 ? `${product} (${chosen.join(", ")})` : product;
}

export const itemTitle = (item) => `${item.quantity || 0} × ${itemName(item)}`;

export function itemToppings({ extraFrosting, addSprinkles, extras = [] }) {
  return [extraFrosting && "Extra frosting", addSprinkles && "Sprinkles", ...extras].filter(Boolean).join(", ");
}

export const itemMessage = ({ message }) => (message ? `Message: “${message}”` : "");

/** Words the allergens of an item, or of anything on the menu. Listing none is no promise, so none gives no text. */
export const allergensText = ({ allergens }) => (allergens?.length > 0 ? `Contains ${allergens.join(", ")}` : "");

/** Returns the allergens of the item at this index that the allergies of its order or quote name. */
export function clashingAllergens({ clashes }, index) {
  return (clashes ?? []).filter(({ item }) => item === index).map(({ allergen }) => allergen);
}

/** Returns a text such as "Pistachio contains nuts" for each item of an order or a quote that has a clash. */
export function clashTexts(order) {
  const texts = order.items.flatMap((item, index) => {
    const allergens = clashingAllergens(order, index);
    const toppings = itemToppings(item).toLowerCase();
    const name = itemName(item) + (toppings && ` with ${toppings}`);
    return allergens.length > 0 ? [`${name} contains ${allergens.join(", ")}`] : [];
  });
  return [...new Set(texts)];
}

/** Returns a delivery's address, which leaves out the shop's own country. A pickup has none. */
export function addressText({ handover, streetAddress, city, zip, displayZip = zip, country }, shop) {
  if (handover !== "delivery") return "";
  return lines(streetAddress, `${city} ${displayZip}`.trim(), country !== shop.defaultCountry && country);
}

export const taxNumberText = ({ taxNumber }) => taxNumber && `Tax number: ${taxNumber}`;
