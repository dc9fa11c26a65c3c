// Sells over the counter. The daemon prices the basket, and one request then places, pays and hands over the sale.
import { coalesced, randomKey } from "../shared/api.js";
import { basketItems, clearBasket } from "./counter-basket.js";
import { menu } from "./counter-menu.js";
import { openOrder } from "./counter-order.js";
import { fetchOrder } from "./counter-orders.js";
import { amount, loadShop, request, state, withQuery } from "./counter-shop.js";
import { showReceipt } from "./counter-slips.js";
import { forgetLastStep } from "./counter-status.js";
import { makeTender } from "./counter-tender.js";
import { showTiles } from "./counter-tiles.js";
import { $, attempt, confirmed, fill, sentence, showRows } from "../shared/view.js";

/**
 * @typedef {{items: object[], totalCents: number}} Priced
 * @typedef {Priced & import("./counter-tender.js").Tendered & {key: string}} Sale
 * @typedef {{kind: string, label: string, amount: string}} BillRow
 */

const root = $("#walk-in-view");
const showDue = makeTender($(".tender-place", root), sell);
/** @type {Priced | null} The basket as it is now, once the daemon has priced it. */
let priced = null;
/** @type {Sale | null} A sale that was sent and has no answer. The basket is locked until it has one. */
let unanswered = null;
let lastNumber = 0;

/** @param {string} text */
const showProblem = (text) => ($(".problem", root).textContent = text);

/** @param {Sale | null} sale */
function setUnanswered(sale) {
  unanswered = sale;
  $("#tiles").inert = $("#basket").inert = sale !== null;
  $("#retry-sale").hidden = true;
}

const price = coalesced(async () => {
  const items = basketItems();
  const isCurrent = () => JSON.stringify(items) === JSON.stringify(basketItems());
  if (items.length === 0) return;
  try {
    /** @type {{totalCents: number, bill: BillRow[]}} */
    const { totalCents, bill } = await request("POST", "/api/quotes?walkIn=true", { body: { items } });
    if (!isCurrent() || unanswered) return;
    priced = { items, totalCents };
    // The first rows are the items, which the basket shows already.
    const rows = bill.filter((row, index) => index >= items.length && row.kind !== "includedTax");
    showRows($("#sale-bill"), rows, "#bill-line", fill);
    showDue({ cents: totalCents, currency: menu().currency });
  } catch (error) {
    if (!isCurrent()) return;
    $("#sale-bill").replaceChildren();
    showProblem(sentence(/** @type {Error} */ (error).message));
  }
});

function followBasket() {
  const isEmpty = basketItems().length === 0;
  priced = null;
  showDue(null);
  showProblem("");
  fill(root, { change: "", sold: "" });
  $("#last-sale-actions").hidden = true;
  $("#sale-hint").hidden = !isEmpty;
  $("#sale-payment").hidden = isEmpty;
  price();
}

/** @param {Sale} sale */
async function send(sale) {
  const { items, totalCents, method, changeCents, key } = sale;
  const isRetry = sale === unanswered;
  setUnanswered(sale);
  showDue(null);
  $("#clear-sale").disabled = true;
  try {
    const url = withQuery("/api/walk-ins", { method, expectedTotalCents: totalCents });
    const { order } = await request("POST", url, { body: { items }, headers: { "Idempotency-Key": key } });
    setUnanswered(null);
    clearBasket();
    forgetLastStep();
    lastNumber = order.number;
    const change = changeCents > 0 ? `Give ${amount(changeCents, order.currency)} change` : "Paid";
    fill(root, { change, sold: `#${order.number}: ${amount(totalCents, order.currency)} by ${method}` });
    $("#last-sale-actions").hidden = false;
    $("#sale").focus();
  } catch (error) {
    const { message, retryable, status } = /** @type {Error & {retryable?: boolean, status?: number}} */ (error);
    // Being signed out says nothing of what became of the first try.
    if (retryable || (isRetry && status === 401)) {
      $("#retry-sale").hidden = false;
      return showProblem("The shop did not answer, so this sale may not be recorded. Try again: it counts only once.");
    }
    setUnanswered(null);
    followBasket();
    showProblem(sentence(message));
  } finally {
    $("#clear-sale").disabled = false;
  }
}

/** @param {import("./counter-tender.js").Tendered} tendered */
async function sell(tendered) {
  if (priced && !unanswered) await send({ ...priced, ...tendered, key: randomKey() });
}

async function clear() {
  const detail = "It may have been recorded. Look under Finished on the board before you ring it up again.";
  if (unanswered && !(await confirmed({ title: "Clear this sale?", detail, no: "Back", yes: "Yes, clear" }))) return;
  setUnanswered(null);
  clearBasket();
}

async function printReceipt() {
  showReceipt(await fetchOrder(lastNumber));
  print();
}

export const walkIn = {
  needs: "changeOrders",
  title: () => "Walk-in",

  async load() {
    const query = withQuery("/api/days", { since: state.today, until: state.today });
    const [{ days }] = await Promise.all([request("GET", query), loadShop()]);
    return () => {
      showTiles(new Map(Object.entries(days[0].left)));
      $("#view-summary").textContent = "Paid and handed over at once";
      if (!priced && !unanswered && basketItems().length > 0) followBasket();
    };
  },
};

$("#basket").addEventListener("input", followBasket);
$("#clear-sale").addEventListener("click", clear);
$("#retry-sale").addEventListener("click", () => unanswered && send(unanswered));
$("#open-sale").addEventListener("click", () => attempt(() => openOrder({ number: lastNumber })));
$("#print-sale").addEventListener("click", () => attempt(printReceipt));
followBasket();
