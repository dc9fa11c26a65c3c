// The form that enters a phone order or amends an order. It shows the daemon's total, and saves at that total only.
import { coalesced, path, randomKey } from "../shared/api.js";
import { clashWarning, itemCountText, texts } from "./counter-describe.js";
import { asOwnChange } from "./counter-feed.js";
import { onSubmit, setChoices, whileTyping } from "./counter-forms.js";
import { firstItems, readItems, showItems } from "./counter-items.js";
import { loadNearDays, showNearDays } from "./counter-near-days.js";
import { fetchOrder } from "./counter-orders.js";
import { offerRegulars } from "./counter-regulars.js";
import { amount, fieldFault, loadShop, parseAmount, plainAmount, request, state, withQuery } from "./counter-shop.js";
import { addressFields, clashTexts } from "../shared/order-text.js";
import { approved } from "../shared/staff.js";
import { $, attempt, fill, sentence, showFault, showRefusal, toast } from "../shared/view.js";

const dialog = $("#editor-dialog");
const form = $("#editor-form");
const plainFields = [
  "name", "phone", "email", "allergies", "note", "staffNote", "handover", "dueDate", ...addressFields,
];
/**
 * What is being edited: the `order` if it exists, its fields as they were (`original`), the `priced` request with its
 * total, and an `unsettled` one that got no answer. One `key` serves all tries, so a retry never saves twice.
 */
let draft;
let typingTimer;

const field = (name) => form.elements.namedItem(name);
const currency = () => draft.order?.currency ?? state.menu.currency;
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function discountText(discount) {
  if (!discount) return "";
  return "percent" in discount ? `${discount.percent}%` : plainAmount(discount.cents, currency());
}

function readDiscount() {
  const text = field("discount").value.trim();
  if (!text.endsWith("%")) return text && { cents: parseAmount(text, currency(), "discount") };
  const percent = /^\d+([.,]\d{1,4})? *%$/.test(text) ? parseFloat(text.replace(",", ".")) : Infinity;
  if (percent > 100) throw fieldFault("discount", "must be from 0% to 100%");
  return { percent };
}

function showFields(fields) {
  for (const name of plainFields) field(name).value = fields[name] ?? "";
  field("discount").value = discountText(fields.discount);
  setChoices(field("slot"), [], fields.slot ?? "");
  showItems(fields.items, currency());
}

function readFields() {
  const fields = Object.fromEntries(plainFields.map((name) => [name, field(name).value]));
  if (fields.handover === "pickup") for (const name of addressFields) delete fields[name];
  return { ...fields, slot: field("slot").value, discount: readDiscount(), items: readItems() };
}

/** Returns the fields that have a value for a new order, and those that were changed for an amendment. */
function readChanges() {
  const fields = readFields();
  const isWanted = ([name, value]) => !isSame(value, draft.original[name] ?? "");
  const changes = Object.fromEntries(Object.entries(fields).filter(isWanted));
  // Unless it is named, the daemon quietly replaces a slot that the new day does not have.
  return changes.dueDate || changes.handover ? { ...changes, slot: fields.slot } : changes;
}

function send(changes, query, options) {
  const { order } = draft;
  const override = $("#override").checked;
  if (order) {
    const body = { revision: order.revision, changes };
    return request("PATCH", withQuery(path`/api/orders/${order.number}`, { ...query, override }), { body, ...options });
  }
  const { preview, ...rest } = query;
  const route = withQuery(preview ? "/api/quotes" : "/api/orders", { ...rest, override });
  return request("POST", route, { body: changes, ...options });
}

const warningsIn = (reply) => (reply.warnings ?? []).map((warning) => sentence(warning.message)).join(" ");

/** The editor's only warnings are that an override overfills the slot or the day. */
function overfillHint({ warnings = [] }) {
  const parts = new Set(warnings.map((warning) => (warning.field === "slot" ? "slot" : "day")));
  return parts.size > 0 ? `There is no room in that ${[...parts].join(" or ")}, but the override allows it.` : "";
}

const showTotal = coalesced(async () => {
  const own = draft;
  let [total, cakes, hint, clash] = ["–", "", "", ""];
  try {
    const changes = readChanges();
    const isUnchanged = own.order && isSame(changes, {});
    const reply = isUnchanged ? { order: own.order } : await send(changes, { preview: true }, whileTyping);
    const { totalCents, items, clashes } = reply.order ?? reply;
    own.priced = { changes, totalCents };
    total = amount(totalCents, currency());
    cakes = `${itemCountText(items)} in all`;
    clash = clashWarning(clashTexts({ items, clashes }));
    hint = overfillHint(reply);
  } catch (error) {
    own.priced = null;
    const [fault] = error.fields ?? [];
    const label = fault && field(fault.field)?.labels[0]?.firstChild.textContent.trim();
    hint = sentence(label ? `${label}: ${fault.message}` : error.message);
  }
  if (own !== draft) return;
  $("#editor-total").textContent = total;
  $("#cake-count").textContent = cakes;
  $("#editor-hint").textContent = hint;
  fill(form, { clash });
});

const approveException = () => approved("makeExceptions").then(showTotal);

/** Lists the slots of the chosen day. A full one stays in the list, since an override may take it. */
const showSlots = coalesced(async () => {
  const [handover, date] = [field("handover").value, field("dueDate").value];
  const query = withQuery("/api/slots", { handover, since: date, until: date });
  const { slots = [] } = date ? await request("GET", query).catch(() => ({})) : {};
  const room = ({ free }) => (free === null ? "" : free === 0 ? ", full" : `, ${free} free`);
  const choices = slots.map((slot) => [slot.from, `${slot.from}–${slot.until}${room(slot)}`]);
  const none = ["", state.shop.slotHandovers.includes(handover) ? "First with room" : "Any time"];
  setChoices(field("slot"), [none, ...choices], field("slot").value);
});

function showRelevantFields() {
  for (const part of form.querySelectorAll(".for-delivery")) part.hidden = field("handover").value !== "delivery";
  $("#editor-time").hidden = !$("#override").checked;
  showNearDays();
}

/** Starts from the order as it is, with any changes that were already typed on top. */
function startFrom(order, changes = {}) {
  Object.assign(draft, { order, original: {} });
  const fields = { ...order, zip: order?.displayZip };
  if (order) {
    showFields(fields);
    draft.original = readFields();
  }
  showFields({ ...fields, ...changes });
  showRelevantFields();
  return Promise.all([showSlots(), showTotal()]);
}

/** Puts a regular's details into the form, and their items too if `copied` has some. The rest stays as it was typed. */
function fillIn(copied) {
  // An allergy that the caller has just named must not be lost to an older order that lacks it.
  const typed = field("allergies").value === draft.copiedAllergies ? "" : field("allergies").value.trim();
  const fields = { ...copied, allergies: [...new Set([typed, copied.allergies])].filter(Boolean).join(", ") };
  draft.copiedAllergies = copied.allergies;
  for (const name of plainFields) if (name in fields) field(name).value = fields[name] ?? "";
  if (fields.items) showItems(fields.items, currency());
  showRefusal(form, null);
  showRelevantFields();
  showSlots();
  showTotal();
}

/** Opens the form on an order, or on a new one with `fields`, for `dueDate` or the earliest day after it. */
export async function openEditor({ order, fields, dueDate, onSaved }) {
  await Promise.all([order ? null : loadShop(), loadNearDays()]);
  const { handovers, earliestDay, defaultCountry } = state.shop;
  const day = dueDate > earliestDay ? dueDate : earliestDay;
  const blank = { items: firstItems(), handover: handovers[0], dueDate: day, country: defaultCountry, ...fields };
  draft = { key: randomKey(), onSaved };
  form.reset();
  showRefusal(form, null);
  fill(form, { title: order ? `Amend order ${order.number}` : "New order", action: order ? "Save" : "Place order" });
  offerRegulars(order || fields ? null : fillIn);
  await startFrom(order, order ? {} : blank);
  dialog.showModal();
}

/** After a conflict, moves the typed changes onto the order as somebody else has left it. */
async function explainConflict(error, changes) {
  const current = draft.order && (await fetchOrder(draft.order.number));
  if (current?.revision === draft.order?.revision) return showTotal().then(() => error);
  draft.key = randomKey();
  await startFrom(current, changes);
  const now = `${texts(current).cakes}; ${texts(current).when}`;
  return new Error(`this order was changed meanwhile, and is now: ${now}. Your changes are kept; check and save again`);
}

/** Returns the changes with their total. If the form has had no total to show, it throws what is wrong instead. */
async function withTotal(changes) {
  const hadTotal = Boolean(draft.priced);
  const isPriced = () => isSame(draft.priced?.changes, changes);
  if (!isPriced()) await showTotal();
  if (hadTotal && isPriced()) return draft.priced;
  await send(changes, { preview: true, complete: !draft.order });
  await showTotal();
  throw new Error("there was no total yet; check the total and save again");
}

async function save(changes) {
  // A retry is not priced again, since the first try may have taken the last place.
  if (!isSame(draft.unsettled?.changes, changes)) draft.unsettled = await withTotal(changes);
  const query = { expectedTotalCents: draft.unsettled.totalCents };
  return asOwnChange(send(changes, query, { headers: { "Idempotency-Key": draft.key } }));
}

onSubmit(form, async () => {
  const changes = readChanges();
  if (draft.order && isSame(changes, {})) return dialog.close();
  const reply = await save(changes).catch(async (error) => {
    if (!error.retryable) draft.unsettled = null;
    throw error.code === "conflict" ? await explainConflict(error, changes) : error;
  });
  dialog.close();
  await draft.onSaved?.(reply.order);
  if (reply.warnings) toast(warningsIn(reply));
});

form.addEventListener("input", ({ target }) => {
  if (target.name) showFault(form, target.name, null);
  $(".problem", form).textContent = "";
});

// A discount or an override has no total until an owner has approved it.
field("discount").onchange = ({ target }) => target.value && attempt(approveException);
$("#override").onchange = ({ target }) => target.checked && attempt(approveException);

form.oninput = form.onchange = ({ target }) => {
  if (target === $("#editor-time")) setChoices(field("slot"), [], target.value);
  if (target.name === "handover" && field("handover").value !== draft.order?.handover) field("slot").value = "";
  if (target === $("#editor-time") || target.name === "handover" || target.name === "dueDate") showSlots();
  showRelevantFields();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(showTotal, 200);
};
