// The dialog that shows one order and its history, and leads to everything that staff can do with it.
import { changedFields, showOrder, statusName } from "./counter-describe.js";
import { openEditor } from "./counter-editor.js";
import { fetchHistory, fetchOrder } from "./counter-orders.js";
import { openPayment, openRefund } from "./counter-payment.js";
import { amount, moment } from "./counter-shop.js";
import { showReceipt, showTicket } from "./counter-slips.js";
import { setStatus } from "./counter-status.js";
import { showStuckMessages } from "./counter-stuck.js";
import { isOpen } from "../shared/order-text.js";
import { $, attempt, capitalized, fill, showRows } from "../shared/view.js";

const dialog = $("#order-dialog");
const statuses = ["accepted", "preparing", "ready", "delivered", "cancelled"];
const heldText = "The kitchen gave this order back five times. No worker takes it until it is put back in the queue.";
let order;
let showSlip = showTicket;

function eventText(event) {
  const paid = () => `${amount(event.cents, order.currency)} by ${event.method}`;
  const texts = {
    "order.placed": () => (event.imported ? "Imported" : "Placed"),
    "order.amended": () => `Changed: ${changedFields(event)}`,
    "order.updated": () => statusName(event.status, order.handover),
    "order.paid": () => `Paid ${paid()}`,
    "order.refunded": () => `Refunded ${paid()}`,
    "order.erased": () => "Details erased",
  };
  return `${texts[event.event]?.() ?? capitalized(event.event)}${event.override ? ", with an override" : ""}`;
}

function show(events) {
  showOrder(dialog, order, { title: `Order ${order.number}`, held: order.held && heldText });
  showRows($("#history"), events, "#history-line", (line, event) => {
    const whenAndWho = [event.at && moment(event.at), event.byCustomer ? "the customer" : event.by];
    fill(line, { what: eventText(event), whenAndWho: whenAndWho.filter(Boolean).join(" · ") });
  });
  showStuckMessages(order.number, eventText);
  $("#order-status").replaceChildren(...statuses.map((value) => new Option(statusName(value, order.handover), value)));
  $("#order-status").value = order.status;
  $("#requeue").hidden = !order.held;
  $("#cancel-order").hidden = !isOpen(order);
  $("#amend").hidden = order.status === "cancelled";
  $("#refund").hidden = order.paidCents <= 0;
  $("#pay").hidden = order.balanceCents <= 0;
  showSlip(order);
}

export async function openOrder({ number }) {
  const [fetched, events] = await Promise.all([fetchOrder(number), fetchHistory(number)]);
  order = fetched;
  showSlip = showTicket;
  show(events);
  if (!dialog.open) dialog.showModal();
  dialog.dispatchEvent(new CustomEvent("open", { detail: number }));
}

/** Brings the dialog up to date, if it is open and its order is among the changed ones. By default all have changed. */
export async function refreshOpenOrder(changed) {
  if (!dialog.open) return;
  const { number } = order;
  const current = changed ? changed.find((other) => other.number === number) : await fetchOrder(number);
  if (!current) return;
  const events = await fetchHistory(number);
  if (order.number !== number) return;
  order = current;
  show(events);
}

function printSlip(showThisSlip) {
  showSlip = showThisSlip;
  showSlip(order);
  print();
}

$("#order-status").onchange = ({ target }) => {
  const status = target.value;
  // The choice shows once the daemon has accepted it.
  target.value = order.status;
  attempt(() => setStatus(order, status));
};
$("#requeue").onclick = () => attempt(() => setStatus(order, "accepted"));
$("#cancel-order").onclick = () => attempt(() => setStatus(order, "cancelled"));
$("#amend").onclick = () => attempt(() => openEditor({ order }));
$("#pay").onclick = () => openPayment(order);
$("#refund").onclick = () => openRefund(order);
$("#print-ticket").onclick = () => printSlip(showTicket);
$("#print-receipt").onclick = () => printSlip(showReceipt);
