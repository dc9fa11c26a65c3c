// The buttons that take a payment in one tap: card, exact cash, or a likely note with its change worked out.
import { amount, parseAmount } from "./counter-shop.js";
import { $, bind, copyOf, fill, showRows } from "../shared/view.js";

/**
 * @typedef {{cents: number, currency: string}} Due
 * @typedef {{method: "cash" | "card", changeCents: number}} Tendered
 */

/** The values that coins and notes commonly have, in a currency's main unit. */
const denominations = [1, 5, 10, 20, 50, 100, 500, 1000, 5000, 10_000, 50_000, 100_000];
const mostNotes = 4;

/**
 * The amounts above what is due that a customer is likely to hand over.
 * @param {Due} due
 */
function likelyCash({ cents, currency }) {
  const unit = parseAmount("1", currency, "unit");
  const largest = Math.max(20 * unit, 6 * cents);
  const steps = denominations.map((value) => value * unit).filter((step) => step >= cents / 20 && step <= largest);
  const amounts = [...new Set(steps.map((step) => Math.ceil(cents / step) * step))].filter((given) => given > cents);
  amounts.sort((a, b) => a - b);
  return amounts.slice(0, mostNotes);
}

/**
 * @param {number} cents Negative if too little was given.
 * @param {string} currency
 */
const changeText = (cents, currency) =>
  cents < 0 ? `That is ${amount(-cents, currency)} short` : `Take it, give ${amount(cents, currency)} change`;

/**
 * Puts the buttons in `place`. The returned function tells them what is due, or null while they must take no tap.
 * @param {HTMLElement} place
 * @param {(tendered: Tendered) => Promise<void>} pay
 */
export function makeTender(place, pay) {
  const root = place.appendChild(copyOf("#tender"));
  const other = $("input", root);
  /** @type {Due | null} */
  let due = null;

  /** The change from the typed amount, which is negative if that is too little. Null if it is no amount. */
  function otherChange() {
    try {
      return due && parseAmount(other.value, due.currency, "given") - due.cents;
    } catch {
      return null;
    }
  }

  function showOther() {
    const change = otherChange();
    const text = due && change !== null && changeText(change, due.currency);
    fill(root, { takeOther: text || "Take it" });
    $("form button", root).disabled = change === null || change < 0;
  }

  bind($(".by-cash", root), "Exact cash", () => pay({ method: "cash", changeCents: 0 }));
  bind($(".by-card", root), "Card", () => pay({ method: "card", changeCents: 0 }));
  other.addEventListener("input", showOther);
  $("form", root).addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    const changeCents = otherChange();
    if (changeCents !== null && changeCents >= 0) pay({ method: "cash", changeCents });
  });

  /** @param {Due | null} newDue */
  return (newDue) => {
    root.disabled = !newDue;
    if (!newDue) return;
    due = newDue;
    other.value = "";
    showOther();
    const notes = likelyCash(newDue);
    showRows($(".notes", root), notes, "#tender-note", (/** @type {any} */ note, /** @type {number} */ cents) => {
      const changeCents = cents - newDue.cents;
      const [given, change] = [amount(cents, newDue.currency), `Change ${amount(changeCents, newDue.currency)}`];
      bind(fill(note, { given, change }), `${given} cash. ${change}`, () => pay({ method: "cash", changeCents }));
    });
  };
}
