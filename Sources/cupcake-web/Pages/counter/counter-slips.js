// Tickets, box labels, receipts and statements. While a part with `data-prints-slip` is open, the page prints as
// whichever of them was last shown.
import { showOrder } from "./counter-describe.js";
import { moment, state } from "./counter-shop.js";
import { lines, taxNumberText } from "../shared/order-text.js";
import { showCostNow, showTable } from "../shared/tables.js";
import { $, copyOf, fill } from "../shared/view.js";

function letterhead() {
  const { name, address, phone, email } = state.shop;
  return { shopName: name, contact: lines(address, phone, email, taxNumberText(state.shop)) };
}

export function showTickets(orders) {
  $("#slip").replaceChildren(...orders.map((order) => showOrder(copyOf("#ticket-slip"), order)));
}

/** A label goes home with the box, so it has no notes and no contact details of the customer's. */
export function showLabels(orders) {
  const shop = lines(state.shop.name, state.shop.phone);
  $("#slip").replaceChildren(...orders.map((order) => showOrder(copyOf("#label-slip"), order, { shop })));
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
