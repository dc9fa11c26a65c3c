// The order's page. It follows the order whose id is in the URL's fragment.
import { call, follow, getWithRetries, path } from "../shared/api.js";
import { dueText, holderMayChange, showBill, showBillRows, showPlate } from "./cupcakes.js";
import { addressText, isOpen, lines, taxNumberText } from "../shared/order-text.js";
import { showCostNow } from "../shared/tables.js";
import { $, attempt, capitalized, confirmed, copyOf, fill, toast } from "../shared/view.js";

const id = location.hash.slice(1) || "none";
const page = $("#order");
const link = `${location.origin}/order#${id}`;
const deliveryWording = {
  accepted: ["Thank you for your order", "This page follows it. Keep its link to come back."],
  preparing: ["Your cupcakes are in the oven", "The kitchen has started on your order."],
  ready: ["Your cupcakes are ready", "They are boxed and will be on their way soon."],
  delivered: ["Delivered", "Enjoy your cupcakes."],
  cancelled: ["This order is cancelled", "Nothing will be delivered."],
};
const pickupWording = {
  ...deliveryWording,
  ready: ["Your cupcakes are ready", "They are boxed and waiting for you."],
  delivered: ["Collected", "Enjoy your cupcakes."],
  cancelled: ["This order is cancelled", "There is nothing to collect."],
};
const { menu, shop } = await getWithRetries("/api/menu");

let isClosed = false;

function show({ order, bill, displayZip, cost, taxTable, taxLegend }) {
  const wording = order.handover === "pickup" ? pickupWording : deliveryWording;
  const [headline, explanation] = wording[order.status];
  fill(page, {
    number: `Order ${order.number}`,
    headline,
    explanation: order.keptCents ? `${explanation} The charge for cancelling is ${cost}.` : explanation,
    taxNumber: taxNumberText(shop),
    placed: `Ordered on ${new Date(order.placedAt).toLocaleDateString("en", { dateStyle: "long" })}`,
    lastStep: wording.delivered[0],
    locked: isOpen(order) && !holderMayChange(order) ? "To change or cancel this order, please ask the shop." : "",
  });
  showPlate($(".plate", page), order.items, menu);
  showSteps(order.status);
  showBill(page, bill);
  showBalance(order, bill);
  $("#cost").replaceChildren(showCostNow(copyOf("#cost-now"), order, { cost, taxTable, taxLegend }, shop));
  showHandover(order, displayZip);
  $("#cancel").hidden = $("#change").hidden = !holderMayChange(order);
  page.hidden = false;
  isClosed ||= !isOpen(order);
  if (isClosed) stop();
}

function showSteps(status) {
  const steps = [...$("#steps").children];
  const reached = steps.findIndex((step) => step.dataset.status === status);
  steps.forEach((step, index) => {
    step.classList.toggle("reached", index <= reached);
    step.setAttribute("aria-current", index === reached && "step");
  });
  $("#steps").hidden = reached < 0;
}

function showBalance({ balanceCents }, bill) {
  const { label, amount } = bill.find((row) => row.kind === "balance");
  showBillRows($("#payments"), bill, "settlement");
  fill(page, { balanceLabel: label, balance: amount, paymentNote: balanceCents > 0 ? shop.paymentNote : "" });
}

function showHandover(order, displayZip) {
  const details = lines(order.name, addressText({ ...order, displayZip }, shop), order.phone, order.email);
  fill(page, {
    handover: capitalized(order.handover),
    due: dueText(order),
    place: order.handover === "pickup" && shop.address ? `At ${shop.address}` : "",
    address: order.erased ? "For privacy, this link no longer shows the order’s personal details." : details,
    allergies: order.allergies && `Allergies: ${order.allergies}`,
    note: order.note,
  });
}

const stop = follow(path`/api/events/orders/${id}`, {
  onEvent: show,
  onRefusal() {
    page.hidden = true;
    $("#unknown").hidden = false;
  },
});

/** The stream ends when the order closes, but a payment, a credit or a refund can still follow. */
function readAgain() {
  if (isClosed && !document.hidden) call("GET", path`/api/orders/${id}`).then(show, () => {});
}

document.addEventListener("visibilitychange", readAgain);
setInterval(readAgain, 30_000);

$("#change").href = `/change#${id}`;
$("#print").onclick = () => print();
$("#copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(link);
    toast("Link copied. Anyone who has it can see and change this order.");
  } catch {
    // Browsers offer the clipboard only over TLS, so the link is shown to be copied by hand.
    $("#link-field").hidden = false;
    Object.assign($("#link"), { value: link }).select();
  }
};
$("#cancel").onclick = async () => {
  const texts = { title: "Cancel this order?", detail: "This cannot be undone.", no: "Keep it", yes: "Cancel order" };
  if (!(await confirmed(texts))) return;
  attempt(() => call("PUT", path`/api/orders/${id}/status`, { body: { status: "cancelled" } }).then(show));
};
addEventListener("hashchange", () => location.hash !== "#main" && location.reload());
