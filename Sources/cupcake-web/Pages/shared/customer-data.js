// The owner's screen for one customer's data: finding their orders, giving them a copy, and erasing their details.
import { call, path } from "./api.js";
import { fetchRecord, fullDate, hasStaffNote, recordText } from "./customer-record.js";
import { button, element, field, openDialog, showStep, styles } from "./dialogs.js";
import { isOpen } from "./order-text.js";
import { count, money, saveFile, sentence } from "./view.js";

/** @typedef {import("./customer-record.js").Order} Order */

/** The most orders that one search gives. */
const mostFound = 1000;
/** @type {Map<number, Order>} The orders that are listed, by number. */
const listed = new Map();
/** @type {Set<number>} Those that the owner has said are the customer's. They stay listed through further searches. */
const chosen = new Set();
/** @type {Record<string, number>} */
const decimalsByCurrency = {};
let isBusy = false;

const list = element("ul", { class: "card roster found", "aria-label": "Orders", hidden: "" });
const status = element("p", { role: "status" });
const problem = element("p", { class: "problem", role: "alert" });
const tickAll = button("Tick all", tickAllOrNone);
const deeds = [
  button("Find their others", () => work(findRelated)),
  button("Give a copy", () => work(offerCopy)),
  button("Erase", () => work(offerErasure), { class: "grave" }),
];

/** @param {Order[]} orders */
function inSequence(orders) {
  const sorted = [...orders];
  sorted.sort((one, other) => one.number - other.number);
  return sorted;
}

const chosenOrders = () => inSequence([...listed.values()].filter(({ number }) => chosen.has(number)));

/** @param {Order[]} orders */
const numbersOf = (orders) => orders.map(({ number }) => `#${number}`).join(", ");

/** @param {Order} order */
function debtText({ balanceCents, currency }) {
  const amount = money(Math.abs(balanceCents), currency, decimalsByCurrency[currency]);
  return balanceCents === 0 ? "" : `${balanceCents > 0 ? "They owe" : "The shop owes"} ${amount}`;
}

/**
 * Runs one task at a time, and shows what it throws.
 * @param {() => Promise<unknown>} task
 */
async function work(task) {
  if (isBusy) return;
  isBusy = true;
  problem.textContent = "";
  status.textContent = "One moment…";
  try {
    status.textContent = String((await task()) ?? "");
  } catch (error) {
    status.textContent = "";
    problem.textContent = sentence(/** @type {Error} */ (error).message);
  }
  isBusy = false;
}

function showChoice() {
  for (const deed of deeds) deed.disabled = chosen.size === 0;
  tickAll.textContent = chosen.size === listed.size ? "Untick all" : "Tick all";
  for (const control of [list, tickAll, ...deeds]) control.hidden = listed.size === 0;
}

/** @param {Order} order */
function orderRow(order) {
  const { number, name, phone, email, streetAddress, city } = order;
  const box = element("input", { type: "checkbox" });
  box.checked = chosen.has(number);
  box.addEventListener("change", () => {
    if (!chosen.delete(number)) chosen.add(number);
    showChoice();
  });
  const alarm = [isOpen(order) && "Still open", debtText(order)].filter(Boolean).join(" · ");
  const about = element(
    "span",
    { class: "who" },
    element("strong", {}, `#${number} `, element("bdi", {}, name || "No name")),
    element("small", {}, [fullDate(order.dueDate), phone, email, streetAddress, city].filter(Boolean).join(" · ")),
    alarm && element("small", { class: "alarm" }, alarm),
  );
  return element("li", {}, element("label", {}, box, about));
}

function showOrders() {
  list.replaceChildren(...inSequence([...listed.values()]).map(orderRow));
  showChoice();
}

function tickAllOrNone() {
  if (chosen.size === listed.size) chosen.clear();
  else for (const number of listed.keys()) chosen.add(number);
  showOrders();
}

/**
 * Gives every order that matches and still has its details. A part of them would pass for all, so too many is an error.
 * @param {string} search
 */
async function fetchMatches(search) {
  /** @type {Order[]} */
  const orders = [];
  for (let after = 0; after !== null; ) {
    const page = await call("GET", path`/api/orders?search=${search}&after=${after}&limit=200`);
    Object.assign(decimalsByCurrency, page.decimalsByCurrency);
    orders.push(...page.orders.filter((/** @type {Order} */ order) => !order.erased));
    if (orders.length > mostFound) throw new Error(`over ${count(mostFound, "order")} match; add a word`);
    after = page.next;
  }
  return orders;
}

/** @param {string} search */
async function find(search) {
  if (!search) throw new Error("type a name, a phone number, an email address or a street");
  const orders = await fetchMatches(search);
  for (const number of listed.keys()) if (!chosen.has(number)) listed.delete(number);
  for (const order of orders) listed.set(order.number, order);
  showOrders();
  const kept = chosen.size > 0 ? " Those that you had ticked are still listed." : "";
  if (orders.length === 0) return `No order matches. Try another spelling, or their phone or email.${kept}`;
  return `${count(orders.length, "order matches", "orders match")}. Tick those that are this customer’s.${kept}`;
}

/** Finds the orders that the customer placed under another name. */
async function findRelated() {
  const before = listed.size;
  const contacts = new Set(chosenOrders().flatMap(({ phone, email }) => [phone, email]));
  for (const contact of [...contacts].filter(Boolean)) {
    for (const order of await fetchMatches(contact)) listed.set(order.number, order);
  }
  showOrders();
  if (listed.size === before) return "No further order has the phone or email of those that are ticked.";
  return `Found ${count(listed.size - before, "more order")}. Tick those that are this customer’s.`;
}

/** The chosen orders as they are now. They are fetched one by one, so that the counter is not held up. */
async function fetchChosen() {
  const records = [];
  for (const { number } of chosenOrders()) records.push(await fetchRecord(number));
  for (const { order } of records) listed.set(order.number, order);
  showOrders();
  return records;
}

/** @param {string} text */
const download = (text) => saveFile(new Blob([text], { type: "text/plain;charset=utf-8" }), "your-details.txt");

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
const switchRow = (label, box) => element("label", { class: "row" }, label, box);

async function offerCopy() {
  const [records, { shop }] = await Promise.all([fetchChosen(), call("GET", "/api/menu")]);
  const preview = element("pre", { class: "record", tabindex: "0", role: "document", "aria-label": "The copy" });
  // A browser prints only one page of a dialog, so the page itself carries the text too.
  const printout = document.body.appendChild(element("pre", { class: "printout" }));
  const withNotes = element("input", { type: "checkbox", role: "switch", checked: "" });
  const draw = () => (preview.textContent = printout.textContent = recordText(records, shop, withNotes.checked));
  withNotes.addEventListener("change", draw);
  draw();
  const dialog = openDialog(() => printout.remove());
  showStep(dialog, {
    title: "A copy for the customer",
    text: "Make sure that it is they who are asking. Read it first, since a note may name somebody else.",
    content: [preview, records.some(hasStaffNote) && switchRow("Include the shop’s notes", withNotes)],
    buttons: [button("Close", () => dialog.close()), button("Print", () => print())],
    action: "Download",
    onSubmit: () => download(preview.textContent ?? ""),
  });
}

/** @param {Order[]} orders */
async function erase(orders) {
  try {
    for (const { number } of orders.filter((order) => listed.has(order.number))) {
      await call("DELETE", path`/api/orders/${number}/details`);
      listed.delete(number);
      chosen.delete(number);
    }
  } catch (error) {
    const left = numbersOf(orders.filter(({ number }) => listed.has(number)));
    throw new Error(`${sentence(/** @type {Error} */ (error).message)} Not yet erased: ${left}`, { cause: error });
  } finally {
    showOrders();
  }
}

async function offerErasure() {
  const orders = (await fetchChosen()).map(({ order }) => order);
  const open = orders.filter(isOpen);
  const closed = orders.filter((order) => !isOpen(order));
  const unsettled = closed.filter((order) => order.balanceCents !== 0);
  const settled = closed.filter((order) => order.balanceCents === 0);
  const openText = `Still open, and so not erased: ${numbersOf(open)}. Hand over or cancel first, and then come back.`;
  if (closed.length === 0) throw new Error(openText);
  const debts = unsettled.map((order) => `#${order.number}: ${debtText(order)}.`).join(" ");
  const debtsText = `Money is not settled. ${debts} Once erased, nothing says whose it is.`;
  const despiteDebts = element("input", { type: "checkbox", role: "switch" });
  const dialog = openDialog();
  showStep(dialog, {
    title: "Erase their details for good?",
    text: "Names, addresses, contact details, allergies, notes and messages go. Items and amounts stay in the books.",
    content: [
      settled.length > 0 && element("p", {}, `To erase: ${numbersOf(settled)}.`),
      open.length > 0 && element("p", { class: "note" }, openText),
      unsettled.length > 0 && element("p", { class: "note" }, debtsText),
      unsettled.length > 0 && switchRow(`Erase ${numbersOf(unsettled)} all the same`, despiteDebts),
    ],
    buttons: [button("Keep", () => dialog.close())],
    action: "Erase for good",
    async onSubmit() {
      const doomed = despiteDebts.checked ? closed : settled;
      if (doomed.length === 0) throw new Error("settle the money first, or choose to erase all the same");
      await erase(doomed);
      dialog.close();
      const left = chosen.size > 0 ? ` Not erased: ${numbersOf(chosenOrders())}.` : "";
      const elsewhere = "Emails, exports and papers that you have kept still have the details.";
      status.textContent = `Erased ${numbersOf(doomed)}.${left} ${elsewhere}`;
    },
  }).querySelector("h2")?.focus();
}

/**
 * Fills an element with the screen.
 * @param {HTMLElement} container
 */
export async function showCustomerData(container) {
  await styles;
  listed.clear();
  chosen.clear();
  status.textContent = problem.textContent = "";
  showOrders();
  const search = field("Name, phone, email or street", "search", { type: "search", maxlength: "200" });
  const form = element("form", { role: "search" }, search, element("button", { class: "primary" }, "Find"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    work(() => find(String(new FormData(form).get("search")).trim()));
  });
  const about = "When a customer asks what you hold about them, or asks you to erase it, find their orders here.";
  const actions = element("div", { class: "actions" }, tickAll, ...deeds);
  const parts = [element("p", { class: "muted" }, about), form, status, problem, actions, list];
  container.replaceChildren(element("div", { class: "staff-screen" }, element("section", {}, ...parts)));
}
