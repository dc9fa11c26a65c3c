// Saves a report as a CSV file.
import { plainAmount } from "./counter-shop.js";
import { taxName } from "../shared/order-text.js";

const columns = ["section", "day", "name", "currency", "orders", "cakes", "amount", "discounts", "delivery", "tax"];

/** Where a formula could start: at the start of the text, or after a character that a spreadsheet may split it at. */
const formulaStart = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])|^(?=[\t\r\n])/g;

/** Quotes text, and puts an apostrophe before any that a spreadsheet would run as a formula. */
const textCell = (text) => `"${text.replace(formulaStart, "$&'").replaceAll('"', '""')}"`;

function line(section, row, name, ...amounts) {
  const numbers = [row.orders, row.cakes, ...amounts.map((cents) => plainAmount(cents, row.currency))];
  const cells = [section, row.day, name && textCell(name), row.currency, ...numbers];
  return columns.map((_, index) => cells[index] ?? "").join(",");
}

export function downloadReport({ days, flavors, taxes, payments }, fileName) {
  const lines = [
    columns.join(","),
    ...days.map((row) => line("day", row, "", row.revenueCents, row.discountCents, row.deliveryCents, row.taxCents)),
    ...flavors.map((row) => line("flavor", row, row.flavor, row.revenueCents)),
    ...taxes.map((row) => line("tax", row, taxName(row), row.taxCents)),
    ...payments.map((row) => line("payment", row, row.method, row.cents)),
  ];
  // Excel reads the file as UTF-8 only if it starts with a byte-order mark.
  const href = URL.createObjectURL(new Blob([`\uFEFF${lines.join("\r\n")}\r\n`], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
