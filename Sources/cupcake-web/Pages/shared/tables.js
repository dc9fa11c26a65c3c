// Tables of texts, such as an order's taxes and the parts of the takings.
import { fill } from "./view.js";

/** @typedef {(string | Node)[]} Row Its first cell is its heading. */

/** @param {Row} cells */
function tableRow(cells) {
  const row = document.createElement("tr");
  for (const [index, cell] of cells.entries()) {
    row.appendChild(document.createElement(index === 0 ? "th" : "td")).append(cell);
  }
  return row;
}

/**
 * Fills a table, and hides it if it has nothing to show.
 * @param {HTMLTableElement} table
 * @param {Row[]} rows
 * @param {Row[]} totals
 */
export function showTable(table, rows, totals = []) {
  (table.tBodies[0] ?? table.createTBody()).replaceChildren(...rows.map(tableRow));
  table.createTFoot().replaceChildren(...totals.map(tableRow));
  table.hidden = rows.length + totals.length === 0;
}

/**
 * Shows what an order costs now: the amount if that is no longer its total, and its net, tax and gross by rate.
 * @param {HTMLElement} part A copy of the template `cost-now`.
 * @param {{costCents: number, totalCents: number, totals: {taxes: object[]}}} order
 * @param {{cost: string, taxTable: string[][], taxLegend?: string}} words What the gateway puts beside the order.
 * @param {{taxNumber?: string}} shop
 */
export function showCostNow(part, order, { cost, taxTable, taxLegend }, shop) {
  const isTaxed = Boolean(shop.taxNumber) || order.totals.taxes.length > 0;
  fill(part, { costNow: order.costCents === order.totalCents ? "" : `The order now costs ${cost}.`, taxLegend });
  showTable(part.getElementsByTagName("table")[0], isTaxed ? taxTable : []);
  return part;
}
