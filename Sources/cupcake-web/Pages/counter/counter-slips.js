// An order's ticket, receipt and statement. While its dialog is open, the page prints as the one that was last shown.
import { showOrder } from "./counter-describe.js";
import { moment, state } from "./counter-shop.js";
import { lines, taxNumberText } from "../shared/order-text.js";
import { showCostNow, showTable } from "../shared/tables.js";
import { $, copyOf, fill } from "../shared/view.js";

function letterhead() {
  const { name, address, phone, email } = state.shop;
  return { shopName: name, contact: lines(address, phone, email, taxNumberText(state.shop)) };
}

export function showTicket(order) {
  $("#slip").replaceChildren(showOrder(copyOf("#ticket-slip"), order));
}

export function showReceipt(order) {
  const texts = {
    ...letterhead(),
    title: `Receipt for order ${order.number}${order.status === "cancelled" ? " (cancelled)" : ""}`,
    placed: `Placed ${moment(order.placedAt)}`,
    paymentNote: order.balanceCents > 0 ? state.shop.paymentNote : "",
  };
  const slip = showOrder(copyOf("#receipt-slip"), order, texts);
  $(".cost", slip).append(showCostNow(copyOf("#cost-now"), order, order, state.shop));
  $("#slip").replaceChildren(slip);
}

export function showStatement({ customer, rows, totals }) {
  const slip = copyOf("#statement-slip");
  const title = `Statement for ${customer}`;
  fill(slip, { ...letterhead(), title, day: `Unpaid orders on ${state.today}`, paymentNote: state.shop.paymentNote });
  showTable(
    $("table", slip),
    rows.map((row) => [lines(`Order ${row.number}`, `Due ${row.day}`, row.items), row.cost, row.paid, row.balance]),
    totals.map((total) => ["To pay", "", "", total]),
  );
  $("#slip").replaceChildren(slip);
}
