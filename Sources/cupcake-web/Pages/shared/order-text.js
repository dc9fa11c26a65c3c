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

export const taxName = ({ name, percent }) => `${name} ${percent}%`;

export const paymentName = ({ cents, method }) => `${cents < 0 ? "Refunded" : "Paid"} by ${method}`;

/**
 * Returns the lines of an order's or a quote's price: the `parts` that add up to its total, and the `includedTaxes`.
 * Each line has a `label`, `cents` and perhaps a `detail`.
 */
export function priceLines({ items, totals }) {
  const itemLines = items.flatMap((item) => {
    const cents = item.quantity * item.unitCents;
    const surcharge = { label: "Flavor, once per order", cents: item.totalCents - cents };
    return [{ label: itemTitle(item), detail: itemToppings(item), cents }, ...(surcharge.cents ? [surcharge] : [])];
  });
  const otherLines = [
    { label: "Discount", cents: -totals.discountCents },
    { label: "Delivery", cents: totals.deliveryCents },
  ];
  const parts = [...itemLines, ...otherLines.filter((line) => line.cents)];
  const prefix = totals.taxIncluded ? "Includes " : "";
  const taxes = totals.taxes.map((tax) => ({ label: prefix + taxName(tax), cents: tax.taxCents }));
  return totals.taxIncluded ? { parts, includedTaxes: taxes } : { parts: [...parts, ...taxes], includedTaxes: [] };
}
