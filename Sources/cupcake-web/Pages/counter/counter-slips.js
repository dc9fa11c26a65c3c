// An order's ticket and receipt. While the order's dialog is open, the page prints as the one that was last shown.
import { showOrder } from "./counter-describe.js";
import { moment, state } from "./counter-shop.js";
import { lines } from "../shared/order-text.js";
import { $, copyOf } from "../shared/view.js";

export function showTicket(order) {
  $("#slip").replaceChildren(showOrder(copyOf("#ticket-slip"), order));
}

export function showReceipt(order) {
  const { name, address, phone, email, paymentNote } = state.shop;
  const texts = {
    shopName: name,
    contact: lines(address, phone, email),
    title: `Receipt for order ${order.number}${order.status === "cancelled" ? " (cancelled)" : ""}`,
    placed: `Placed ${moment(order.placedAt)}`,
    paymentNote: order.balanceCents > 0 ? paymentNote : "",
  };
  $("#slip").replaceChildren(showOrder(copyOf("#receipt-slip"), order, texts));
}
