// The order form, which at /change#ID changes an order. It has no rules or prices of its own: it asks the daemon for a
// quote, shows that, and sends the day and the total that it showed.
import { Refusal, call, coalesced, path, randomKey } from "../shared/api.js";
import { basketEvents, basketItems, emptyPlaces, writeBasket } from "./basket.js";
import { dueText, holderMayChange, holderMayChangeDetails, lastOrder, showBill, showPolicies } from "./cupcakes.js";
import { firstUnlistedDay, isFlavor, loadOffer, offer } from "./offer.js";
import { acceptsClashes } from "./shop-allergies.js";
import { readDetails, rememberIfAsked, showDetailFields, writeDetails } from "./shop-details.js";
import { goToDay, handoverEvents, readHandover, writeHandover } from "./shop-handover.js";
import { placeItemFaults, showLines, showQuotedItems } from "./shop-lines.js";
import { firstDayWithAnything, notice, showNotice } from "./shop-notice.js";
import { amending, placing } from "./shop-requests.js";
import { showTiles } from "./shop-tiles.js";
import { basketText, showTray } from "./shop-tray.js";
import { clashTexts, lines } from "../shared/order-text.js";
import { $, capitalized, day, fill, money, sentence, showFault, showRefusal, stored, toast } from "../shared/view.js";

const form = $("#shop");
const unquotedFields = ["name", "streetAddress", "city", "phone", "email", "note"];
const refreshMs = 60_000;
/** Terms that are longer than this are folded away. */
const longestOpenTerms = 300;
const changedOrder = location.pathname.startsWith("/change") ? await loadOrder(location.hash.slice(1)) : null;
const isDetailsOnly = Boolean(changedOrder) && !holderMayChange(changedOrder);
const request = changedOrder ? amending(changedOrder) : placing;
/** An order that was sent but got no answer. It may have been placed, so it may only be sent again unchanged. */
const unsettled = stored("sessionStorage", request.storageName);
/** The items, handover, day and time that have been chosen. A change's are kept for one tab and one revision. */
const savedBasket = changedOrder
  ? stored("sessionStorage", `basket-${changedOrder.id}-${changedOrder.revision}`)
  : stored("localStorage", "basket");
/** The quote that is on the page, if there is one. */
let shown = null;
/** The faults that the last quote put beside their fields. */
let quoteFaults = [];
let isSending = false;
let refreshTimer;

/** Returns the order to change. If there is none, this goes to the order's page, which explains why. */
async function loadOrder(id) {
  const reply = await call("GET", path`/api/orders/${id || "none"}`).catch(() => null);
  if (reply?.order) return reply.order;
  location.replace(`/order#${id}`);
  return new Promise(() => {});
}

function readForm() {
  if (isDetailsOnly) return readDetails(changedOrder.handover);
  const when = readHandover();
  return { items: basketItems(), ...when, ...readDetails(when.handover) };
}

const isPaused = () => Boolean(offer.shop.pausedUntil) && !changedOrder;

/** Fetches the offer. If it has nothing for the coming weeks, it looks for the day on which that ends. */
async function loadShop(wantedDay) {
  await loadOffer(wantedDay);
  if (!firstDayWithAnything() && firstUnlistedDay()) await loadOffer(offer.shop.latestDay);
  // A visitor's clock may be ahead, so the end of a pause is asked about no more often than this.
  const untilOpen = Math.max(Date.parse(offer.shop.pausedUntil) - Date.now(), 2000) || refreshMs;
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(refreshIfIdle, Math.min(untilOpen, refreshMs));
}

/** Shows everything that depends on the offer, with this handover, day and time chosen. */
async function showShop(when) {
  const slotsShown = writeHandover(when);
  showHeading();
  showNotice();
  showDetailFields();
  showPolicies(form, offer.shop);
  showHowToPay();
  showBasket();
  await slotsShown;
}

function showHowToPay() {
  const { prepayCents, totalCents, currency } = shown ?? {};
  const rest = prepayCents < totalCents ? " The rest can be paid later." : "";
  const byCard = prepayCents
    ? `You pay ${money(prepayCents, currency, offer.currencyDecimals)} by card next, to confirm your order.${rest}`
    : offer.shop.cards && !changedOrder && "You can pay by card once you have ordered.";
  const paymentNote = lines(byCard, offer.shop.paymentNote);
  fill(form, { paymentNote });
  $("#payment").hidden = !paymentNote;
}

function showBasket() {
  showTiles();
  showTray();
  showLines();
}

/** Brings the page up to date with the shop, and keeps the customer's choices. */
async function refresh(wantedDay) {
  await loadShop(wantedDay);
  await showShop(readHandover());
  await quote();
}

function refreshIfIdle() {
  if (document.hidden) return;
  if (!isSending && !unsettled.get()) return refresh();
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(refreshIfIdle, refreshMs);
}

/** Returns a quote or a refusal. A postal code that is still being typed is left out. */
async function askForQuote(order) {
  const reply = await request.quote(order).catch((refusal) => refusal);
  const isTypingZip = document.activeElement.name === "zip" && reply.fields?.some(({ field }) => field === "zip");
  return isTypingZip && order.zip && !changedOrder ? askForQuote({ ...order, zip: "" }) : reply;
}

/** Shows the price and the day of the present choices, or else what is wrong with them. */
const quote = coalesced(async () => {
  const items = basketItems();
  const canBeQuoted = items.length > 0 && !isPaused();
  const reply = canBeQuoted ? await askForQuote(unsettled.get()?.order ?? readForm()) : null;
  for (const { field } of quoteFaults) showFault(form, field, null);
  shown = reply instanceof Error ? null : reply;
  if (shown) showQuotedItems(items, shown);
  quoteFaults = shown ? [] : placeItemFaults(items, reply?.fields ?? [], false);
  for (const fault of quoteFaults) showFault(form, fault.field, fault);
  if (shown) showQuote();
  else showNoQuote(reply);
  showHowToPay();
  if (reply?.retryable) setTimeout(quote, 2000);
});

function showQuote() {
  showBill(form, shown.bill);
  const clashes = clashTexts(shown).map(sentence);
  fill(form, {
    trayTotal: $("#total").textContent,
    due: `${capitalized(shown.handover)} on ${dueText(shown, "short")}`,
    clashes: clashes.length > 0 ? lines("Check your allergies.", ...clashes) : "",
    quoteFault: "",
    hint: "",
  });
}

function showNoQuote(refusal) {
  for (const list of form.querySelectorAll(".bill")) list.replaceChildren();
  const isFilling = !refusal || (emptyPlaces() > 0 && refusal.fields.some(({ field }) => field === "items"));
  // The fault's own field may be out of sight, so it is repeated where the total would be.
  const placedFault = refusal && $(".fault:not(:empty)", form)?.textContent;
  const quoteFault = placedFault ?? (isFilling ? "" : sentence(refusal.message));
  const hint = isPaused() ? "Orders are paused for now." : isFilling ? sentence(basketText()) : "";
  fill(form, { total: "–", trayTotal: "", due: "", clashes: "", quoteFault, hint });
}

function showProgress(refusal) {
  const isUnsettled = Boolean(unsettled.get());
  const { labels } = request;
  $("#choices").disabled = isSending || isUnsettled;
  $("#place").setAttribute("aria-disabled", isSending);
  $("#place").textContent = isSending ? labels.sending : isUnsettled ? "Try again" : labels.ready;
  const reason = refusal?.message ?? "this order has not been confirmed yet";
  showRefusal(form, isUnsettled && !isSending ? { message: `${sentence(reason)} ${labels.retry}` } : refusal);
}

function newAttempt() {
  const order = readForm();
  if (!isDetailsOnly) order.dueDate ||= shown?.dueDate ?? "";
  return { key: randomKey(), order, total: shown?.totalCents ?? null, revision: changedOrder?.revision };
}

/** Resolves to whether the customer wants a new attempt sent. Throws its faults. */
async function isMeant({ order, total }) {
  if (total !== null && !order.allergies) return true;
  // The quote on the page may be older than the last tick or the menu, so a clash is looked for afresh.
  const checked = await request.check(order);
  // Nothing is ordered at a total that was not shown. The order was only checked, to find all of its faults.
  if (total === null) throw new Refusal({ code: "conflict", message: "there was no total yet" });
  return acceptsClashes(checked);
}

async function send() {
  isSending = true;
  const isRetry = Boolean(unsettled.get());
  const sent = unsettled.get() ?? newAttempt();
  showProgress();
  try {
    if (!isRetry && !(await isMeant(sent))) return await goBackToClash();
    unsettled.set(sent);
    const { order } = await request.send(sent);
    lastOrder.set(order.id);
    rememberIfAsked();
    savedBasket.set(null);
    unsettled.set(null);
    location.assign(`/order#${order.id}`);
  } catch (refusal) {
    // An attempt that met one of the gateway's limits did nothing, though an earlier attempt may have.
    if (!refusal.retryable || (refusal.status === 429 && !isRetry)) unsettled.set(null);
    if (!refusal.retryable) await refresh();
    isSending = false;
    showProgress(refusal.retryable ? refusal : explain(refusal, sent));
  }
}

async function goBackToClash() {
  await quote();
  isSending = false;
  showProgress();
  const line = $("#lines li:has(.clash:not([hidden]))");
  line?.focus({ preventScroll: true });
  line?.scrollIntoView({ block: "center" });
}

/** Puts a refusal in the terms of the form, which by now shows a new quote. Returns null if it is explained already. */
function explain(refusal, sent) {
  const ask = (reason, what) => ({ message: `${reason}; check the ${what} and ${request.labels.again}` });
  if (isPaused()) {
    fill(form, { hint: "" });
    return { message: `${notice().title}. ${notice().text}` };
  }
  if (refusal.code === "conflict" && shown) {
    return ask(sent.total === null ? "there was no total yet" : "the total has just changed", "total");
  }
  if (refusal.fields.length === 0) {
    fill(form, { quoteFault: "" });
    const isStale = refusal.code === "conflict" && changedOrder;
    const message = "this order has changed in the meantime, or it is too late to change it; go back to it to see";
    return isStale ? { message } : refusal;
  }
  const isDayGone = shown && shown.dueDate !== sent.order.dueDate && sent.order.dueDate;
  if (isDayGone) return ask(`${day(sent.order.dueDate, "short")} is no longer possible`, "new day");
  const fields = placeItemFaults(basketItems(), refusal.fields, true);
  if (fields.length > 0) return { message: refusal.message, fields };
  const fault = $("#basket .fault:not(:empty)");
  if (!fault) return refusal;
  fault.closest("[tabindex]").focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
  return null;
}

form.onsubmit = (event) => {
  event.preventDefault();
  // A half-typed date has an empty value, which would place the order for the earliest day.
  const unfinished = { field: "dueDate", message: "is not a whole date; finish it or clear it" };
  if ($("#due").name && $("#due").validity.badInput) showRefusal(form, { fields: [unfinished] });
  else if (basketItems().length === 0) showRefusal(form, { message: "choose something from the menu first" });
  else if (!isSending) send();
};

/** Follows a change to what is ordered, or to how or when it is handed over. */
function onChoice() {
  if (!isDetailsOnly) savedBasket.set(basketItems().length > 0 ? { items: basketItems(), ...readHandover() } : null);
  $(".problem", form).textContent = "";
  showBasket();
  quote();
}

function onEdit({ name }) {
  // The basket's own controls have no names, and tell the basket.
  if (!name) return;
  showFault(form, name, null);
  if (!unquotedFields.includes(name) || (changedOrder && !shown)) onChoice();
}

basketEvents.addEventListener("change", onChoice);
handoverEvents.addEventListener("change", () => form.hidden || onChoice());
// Some tools that fill in forms announce a list's new value only with a change event.
form.oninput = ({ target }) => target.matches("select") || onEdit(target);
form.onchange = ({ target }) => target.matches("select") && onEdit(target);
$("#later-days").onclick = async () => {
  await refresh(firstUnlistedDay());
  goToDay();
  toast(`The list of days now reaches ${day(offer.days.at(-1).day)}.`);
};
form.elements.zip.onblur = () => isSending || quote();
// The back button can bring this page back as it was left, in the middle of placing.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => changedOrder && location.hash !== "#main" && location.reload());

function showHeading() {
  const link = $("#last-order");
  const id = changedOrder?.id ?? lastOrder.get();
  if (id) Object.assign(link, { href: `/order#${id}`, hidden: false });
  if (changedOrder) {
    link.textContent = "Back to your order";
    const limit = isDetailsOnly ? "Only your details can still be changed here. " : "";
    const subtitle = `${limit}Nothing changes until you save.`;
    return fill(document, { heading: `Change order ${changedOrder.number}`, subtitle });
  }
  const heading = offer.listings.every(isFlavor) ? "Order cupcakes" : "Order ahead";
  const ways = { delivery: "brought to your door", pickup: "ready for you to collect" };
  const subtitle = `Baked to order and ${offer.shop.handovers.map((name) => ways[name]).join(" or ")}.`;
  fill(document, { heading, subtitle });
  document.title = `${heading} · ${offer.shop.name}`;
}

/** Returns the saved basket's handover, day and time, without a day that has passed since. */
function whenStillPossible({ handover, dueDate, slot }) {
  const isDate = /^\d{4}-\d\d-\d\d$/.test(dueDate) && !Number.isNaN(Date.parse(dueDate));
  if (isDate && dueDate >= offer.shop.earliestDay) return { handover, dueDate, slot: String(slot ?? "") };
  if (isDate) toast(`Your basket was for ${day(dueDate)}, which is no longer possible. Please check the day.`);
  return { handover };
}

const mayChange = !changedOrder || holderMayChangeDetails(changedOrder) || unsettled.get();
if (!mayChange) location.replace(`/order#${changedOrder.id}`);
offer.changedOrder = changedOrder;
const sentOrder = unsettled.get()?.order;
const basket = isDetailsOnly ? changedOrder : (sentOrder ?? savedBasket.get() ?? changedOrder ?? {});
await loadShop(basket.dueDate);
writeBasket(basket.items);
await showShop(sentOrder || changedOrder ? basket : whenStillPossible(basket));
writeDetails(sentOrder ?? changedOrder);
$(".terms", form).open = offer.shop.terms?.length <= longestOpenTerms;
form.classList.toggle("details-only", isDetailsOnly);
showProgress();
quote();
form.hidden = false;
document.addEventListener("visibilitychange", refreshIfIdle);
