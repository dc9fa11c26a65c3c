// The dialog that shows one order and its history, and leads to everything that staff can do with it.
import { showCardPayment } from "./counter-cards.js";
import { openDeposit } from "./counter-deposit.js";
import { showOrder, statusName } from "./counter-describe.js";
import { openEditor } from "./counter-editor.js";
import { eventText, showHistory } from "./counter-history.js";
import { heldCents, owedCents } from "./counter-money-form.js";
import { fetchHistory, fetchOrder, fetchStatement } from "./counter-orders.js";
import { openPayment } from "./counter-payment.js";
import { openRefund, refundLabel } from "./counter-refund.js";
import { repeatOf } from "./counter-regulars.js";
import { showLabels, showReceipt, showStatement, showTickets } from "./counter-slips.js";
import { setStatus } from "./counter-status.js";
import { showStuckMessages } from "./counter-stuck.js";
import { showPayments } from "./counter-void.js";
import { isOpen } from "../shared/order-text.js";
import { may } from "../shared/staff.js";
import { $, attempt } from "../shared/view.js";

const dialog = $("#order-dialog");
const statuses = ["accepted", "preparing", "ready", "delivered", "cancelled"];
const heldText = "The kitchen gave this order back five times. No worker takes it until it is put back in the queue.";
const showTicket = (shown) => showTickets([shown]);
let order;
let showSlip = showTicket;

/** The kitchen may neither cancel an order nor reopen a cancelled one. */
function showStatusMenu() {
  const isAllowed = (status) => may("order") || ![status, order.status].includes("cancelled");
  const isOffered = (status) => status === order.status || isAllowed(status);
  const options = statuses.filter(isOffered).map((status) => new Option(statusName(status, order.handover), status));
  $("#order-status").replaceChildren(...options);
  $("#order-status").value = order.status;
}

function show(events) {
  showOrder(dialog, order, { title: `Order ${order.number}`, held: order.held && heldText });
  showPayments(order);
  showCardPayment(order);
  showHistory(events, order);
  if (may("readEvents")) showStuckMessages(order.number, (event) => eventText(event, order));
  showStatusMenu();
  $("#order-again").hidden = Boolean(order.erased || order.walkIn);
  $("#hand-over").hidden = !isOpen(order);
  $("#requeue").hidden = !order.held;
  $("#cancel-order").hidden = !isOpen(order);
  $("#amend").hidden = !isOpen(order);
  $("#keep").hidden = order.status !== "cancelled" || (heldCents(order) <= 0 && !order.keptCents);
  $("#refund").textContent = refundLabel(order);
  $("#refund").hidden = !refundLabel(order);
  $("#refund").classList.toggle("primary", owedCents(order) > 0);
  $("#print-statement").hidden = order.balanceCents <= 0 || Boolean(order.erased);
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
$("#hand-over").onclick = () => attempt(() => setStatus(order, "delivered"));
$("#order-again").onclick = () => attempt(() => openEditor({ fields: repeatOf(order), onSaved: openOrder }));
$("#amend").onclick = () => attempt(() => openEditor({ order }));
$("#keep").onclick = () => openDeposit(order);
$("#pay").onclick = () => openPayment(order);
$("#refund").onclick = () => openRefund(order);
$("#print-ticket").onclick = () => printSlip(showTicket);
$("#print-label").onclick = () => printSlip((shown) => showLabels([shown]));
$("#print-receipt").onclick = () => printSlip(showReceipt);
$("#print-statement").onclick = () =>
  attempt(async () => {
    const statement = await fetchStatement(order.number);
    printSlip(() => showStatement(statement));
  });
