// The order form, which at /change#ID changes an order. It has no rules or prices of its own: it asks the daemon for a
// quote, shows that, and sends the day and the total that it showed.
import { Refusal, call, coalesced, getWithRetries, path, randomKey } from "../shared/api.js";
import { dueText, holderMayChange, lastOrder, showBill } from "./cupcakes.js";
import { placeItemFaults, readBox, showMenu, writeBox } from "./shop-box.js";
import { prepareDetails, readDetails, writeDetails } from "./shop-details.js";
import { loadHandovers, readHandover, writeHandover } from "./shop-handover.js";
import { amending, placing } from "./shop-requests.js";
import { $, capitalized, day, fill, sentence, showFault, showRefusal, stored } from "../shared/view.js";

const form = $("#shop");
const unquotedFields = ["name", "streetAddress", "city", "phone", "email", "allergies", "note"];
const changedOrder = location.pathname.startsWith("/change") ? await loadOrder(location.hash.slice(1)) : null;
const request = changedOrder ? amending(changedOrder) : placing;
/** An order that was sent but got no answer. It may have been placed, so it may only be sent again unchanged. */
const unsettled = stored("sessionStorage", request.storageName);
let menuReply;
/** The quote that is on the page, if there is one. */
let shown = null;
/** The faults that the last quote put beside their fields. */
let quoteFaults = [];
let isSending = false;

/** Returns the order to change. If there is none, this goes to the order's page, which explains why. */
async function loadOrder(id) {
  const reply = await call("GET", path`/api/orders/${id || "none"}`).catch(() => null);
  if (reply?.order) return reply.order;
  location.replace(`/order#${id}`);
  return new Promise(() => {});
}

function readForm() {
  const when = readHandover();
  return { items: readBox(), ...when, ...readDetails(when.handover) };
}

async function loadShop() {
  const reply = await getWithRetries("/api/menu");
  await loadHandovers(reply.shop, changedOrder);
  menuReply = reply;
}

const showFlavorsOfTheDay = () => showMenu(menuReply, readHandover().dueDate || menuReply.shop.earliestDay);

/** Returns a quote or a refusal. A postal code that is still being typed is left out. */
async function askForQuote(order) {
  const reply = await request.quote(order).catch((refusal) => refusal);
  const isTypingZip = document.activeElement.name === "zip" && reply.fields?.some(({ field }) => field === "zip");
  return isTypingZip && order.zip && !changedOrder ? askForQuote({ ...order, zip: "" }) : reply;
}

/** Shows the price and the day of the present choices, or else what is wrong with them. */
const quote = coalesced(async () => {
  const reply = await askForQuote(unsettled.get()?.order ?? readForm());
  for (const { field } of quoteFaults) showFault(form, field, null);
  quoteFaults = placeItemFaults(reply.fields ?? []);
  for (const fault of quoteFaults) showFault(form, fault.field, fault);
  shown = reply instanceof Error ? null : reply;
  if (shown) {
    showBill(form, shown.bill);
    fill(form, { due: `${capitalized(shown.handover)} on ${dueText(shown, "short")}`, quoteFault: "" });
  } else {
    for (const list of form.querySelectorAll(".bill")) list.replaceChildren();
    // The fault's own field may be out of sight, so it is repeated where the total would be.
    const quoteFault = $(".fault:not(:empty)", form)?.textContent ?? sentence(reply.message);
    fill(form, { total: "–", due: "", quoteFault });
    if (reply.retryable) setTimeout(quote, 2000);
  }
});

function showProgress(refusal) {
  const isUnsettled = Boolean(unsettled.get());
  const { labels } = request;
  $("#choices").disabled = isUnsettled;
  $("#place").setAttribute("aria-disabled", isSending);
  $("#place").textContent = isSending ? labels.sending : isUnsettled ? "Try again" : labels.ready;
  const reason = refusal?.message ?? "this order has not been confirmed yet";
  showRefusal(form, isUnsettled && !isSending ? { message: `${sentence(reason)} ${labels.safe}` } : refusal);
}

function newAttempt() {
  const order = readForm();
  order.dueDate ||= shown?.dueDate ?? "";
  return { key: randomKey(), order, total: shown?.totalCents ?? null, revision: changedOrder?.revision };
}

async function send() {
  isSending = true;
  const isRetry = Boolean(unsettled.get());
  const sent = unsettled.get() ?? newAttempt();
  if (sent.total !== null) unsettled.set(sent);
  showProgress();
  try {
    // Nothing is ordered at a total that was not shown. The order is only checked, to find all of its faults.
    if (sent.total === null) {
      await request.check(sent.order);
      throw new Refusal({ code: "conflict", message: "there was no total yet" });
    }
    const { order } = await request.send(sent);
    lastOrder.set(order.id);
    unsettled.set(null);
    location.assign(`/order#${order.id}`);
  } catch (refusal) {
    // An attempt that met one of the gateway's limits did nothing, though an earlier attempt may have.
    if (!refusal.retryable || (refusal.status === 429 && !isRetry)) unsettled.set(null);
    if (!refusal.retryable) {
      await loadShop();
      showFlavorsOfTheDay();
      await quote();
    }
    isSending = false;
    showProgress(refusal.retryable ? refusal : explain(refusal, sent));
  }
}

/** Puts a refusal in the terms of the form, which by now shows a new quote. Returns null if it is explained already. */
function explain(refusal, sent) {
  const ask = (reason, what) => ({ message: `${reason}; check the ${what} and ${request.labels.again}` });
  if (refusal.code === "conflict" && shown) {
    return ask(sent.total === null ? "there was no total yet" : "the total has just changed", "total");
  }
  if (refusal.fields.length === 0) {
    fill(form, { quoteFault: "" });
    const isStale = refusal.code === "conflict" && changedOrder;
    return isStale ? { message: "this order has changed in the meantime; go back to it to see how" } : refusal;
  }
  const isDayGone = shown && shown.dueDate !== sent.order.dueDate && sent.order.dueDate;
  if (isDayGone) return ask(`${day(sent.order.dueDate, "short")} is no longer possible`, "new day");
  const fields = placeItemFaults(refusal.fields);
  if (fields.length > 0) return { message: refusal.message, fields };
  $("#box .fault:not(:empty)").scrollIntoView({ block: "center" });
  return null;
}

form.onsubmit = (event) => {
  event.preventDefault();
  // A half-typed date has an empty value, which would place the order for the earliest day.
  const unfinished = { field: "dueDate", message: "is not a whole date; finish it or clear it" };
  if ($("#due").name && $("#due").validity.badInput) showRefusal(form, { fields: [unfinished] });
  else if (!isSending) send();
};

function onEdit(target) {
  if (target.name) showFault(form, target.name, null);
  if (unquotedFields.includes(target.name) && (shown || !changedOrder)) return;
  $(".problem", form).textContent = "";
  showFlavorsOfTheDay();
  quote();
}

// Some tools that fill in forms announce a list's new value only with a change event.
form.oninput = ({ target }) => target.matches("select") || onEdit(target);
form.onchange = ({ target }) => target.matches("select") && onEdit(target);
form.elements.zip.onblur = () => isSending || quote();
// The back button can bring this page back as it was left, in the middle of placing.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => changedOrder && location.hash !== "#main" && location.reload());

function showHeading({ handovers }) {
  const link = $("#last-order");
  const id = changedOrder?.id ?? lastOrder.get();
  if (id) Object.assign(link, { href: `/order#${id}`, hidden: false });
  if (changedOrder) {
    link.textContent = "Back to your order";
    const subtitle = "Nothing changes until you save.";
    return fill(document, { heading: `Change order ${changedOrder.number}`, subtitle });
  }
  const ways = { delivery: "brought to your door", pickup: "ready for you to collect" };
  fill(document, { subtitle: `Baked to order and ${handovers.map((name) => ways[name]).join(" or ")}.` });
}

if (changedOrder && !holderMayChange(changedOrder) && !unsettled.get()) location.replace(`/order#${changedOrder.id}`);
await loadShop();
const startingOrder = unsettled.get()?.order ?? changedOrder ?? {};
showHeading(menuReply.shop);
prepareDetails(menuReply);
writeDetails(startingOrder);
writeHandover(startingOrder);
showFlavorsOfTheDay();
writeBox(startingOrder.items);
showProgress();
quote();
form.hidden = false;
