// The order's page. It follows the order whose id is in the URL's fragment.
import { call, follow, getWithRetries, path } from "../shared/api.js";
import { dueText, holderMayChange, holderMayChangeDetails, showBill, showBillRows, showPolicies } from "./cupcakes.js";
import { checkPayment, holdWording, isBackFromStripe, paidText, restoreLink, showPayButtons } from "./order-pay.js";
import { showPicture } from "./pictures.js";
import { addressText, clashTexts, isOpen, lines, taxNumberText } from "../shared/order-text.js";
import { showCostNow } from "../shared/tables.js";
import { $, attempt, capitalized, confirmed, copyOf, fill, sentence, showRows, toast } from "../shared/view.js";

if (isBackFromStripe) restoreLink();
const id = location.hash.slice(1) || "none";
const page = $("#order");
const link = `${location.origin}/order#${id}`;
const mostPictures = 4;
const { menu, shop } = await getWithRetries("/api/menu");

let isClosed = false;
let timesShown = 0;

/** Returns the headline and the explanation for each status. */
function wordingFor({ items, handover }) {
  const isPickup = handover === "pickup";
  const isCupcakes = items.every((item) => item.flavor);
  const [yoursIs, itIs] = isCupcakes ? ["Your cupcakes are", "They are boxed"] : ["Your order is", "It is packed"];
  return {
    accepted: ["Thank you for your order", "This page follows it. Keep its link to come back."],
    preparing: [`${yoursIs} in the oven`, "The kitchen has started on your order."],
    ready: [`${yoursIs} ready`, `${itIs} and ${isPickup ? "waiting for you" : "will be on the way soon"}.`],
    delivered: [isPickup ? "Collected" : "Delivered", isCupcakes ? "Enjoy your cupcakes." : "We hope you enjoy it."],
    cancelled: ["This order is cancelled", isPickup ? "There is nothing to collect." : "Nothing will be delivered."],
  };
}

function lockedText(order) {
  if (holderMayChange(order)) return order.totalFixed ? "To cancel it or change its price, please ask the shop." : "";
  if (!isOpen(order)) return "";
  if (!order.tooLateToChange) return "To change or cancel this order, please ask the shop.";
  return "It is too late to cancel this order here, or to change what it has or when. Please ask the shop.";
}

function show({ order, bill, displayZip, cost, taxTable, taxLegend, currencyDecimals }) {
  const wording = wordingFor(order);
  const [headline, explanation] = holdWording(order) ?? wording[order.status];
  fill(page, {
    number: `Order ${order.number}`,
    headline,
    explanation: order.keptCents ? `${explanation} The charge for cancelling is ${cost}.` : explanation,
    taxNumber: taxNumberText(shop),
    placed: `Ordered on ${new Date(order.placedAt).toLocaleDateString([], { dateStyle: "long" })}`,
    lastStep: wording.delivered[0],
    locked: lockedText(order),
  });
  const pictured = order.items.slice(0, mostPictures);
  showRows($(".plate", page), pictured, "#picture", (frame, item) => showPicture(frame, item, menu));
  showAllergyAdvice(order);
  const { notes = [] } = bill.find((row) => row.kind === "balance");
  fill(page, { cardNotes: lines(paidText(order, currencyDecimals), ...notes.map(sentence)) });
  showPayButtons(order, currencyDecimals, shop);
  showSteps(order.awaitingPayment ? null : order.status);
  showBill(page, bill);
  showBalance(order, bill);
  $("#cost").replaceChildren(showCostNow(copyOf("#cost-now"), order, { cost, taxTable, taxLegend }, shop));
  showHandover(order, displayZip);
  $("#cancel").hidden = !holderMayChange(order) || Boolean(order.totalFixed);
  $("#change").hidden = !holderMayChangeDetails(order);
  $("#change").textContent = holderMayChange(order) ? "Change order" : "Change your details";
  page.hidden = false;
  timesShown += 1;
  isClosed ||= !isOpen(order);
  if (isClosed) stop();
}

function showAllergyAdvice(order) {
  const clashes = clashTexts(order).map(sentence);
  fill(page, { clashes: clashes.length > 0 ? lines("This order clashes with your allergies.", ...clashes) : "" });
  const isListed = [menu, ...order.items].some(({ allergens }) => allergens?.length > 0);
  $("#allergy-advice").hidden = !order.allergies && !isListed;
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
    $(isBackFromStripe ? "#stranger" : "#unknown").hidden = false;
  },
});

/** The stream tells neither when it becomes too late to change the order, nor of payments after it has closed. */
function readAgain() {
  if (document.hidden || page.hidden) return;
  const before = timesShown;
  // A reply that the stream has overtaken is out of date.
  call("GET", path`/api/orders/${id}`).then((reply) => before === timesShown && show(reply), () => {});
}

document.addEventListener("visibilitychange", readAgain);
setInterval(readAgain, 30_000);
if (isBackFromStripe && location.hash) checkPayment(id).then(readAgain);

showPolicies(page, shop);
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
  await attempt(() => call("PUT", path`/api/orders/${id}/status`, { body: { status: "cancelled" } }).then(show));
  readAgain();
};
addEventListener("hashchange", () => location.hash !== "#main" && location.reload());
