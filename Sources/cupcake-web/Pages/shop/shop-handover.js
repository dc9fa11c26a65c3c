// The part of the order form that says how and when the order is handed over.
import { getWithRetries, path } from "../shared/api.js";
import { holderMayChange } from "./cupcakes.js";
import { daysWithRoom, firstUnlistedDay, hasAnythingFor, offer } from "./offer.js";
import { $, capitalized, day, fill, showList } from "../shared/view.js";

const form = $("#shop");
const [dateInput, daySelect, slotSelect] = [$("#due"), $("#slot-day"), $("#slot")];
/** Counts the requests for a day's slots, so that only the last one's answer is shown. */
let slotRequests = 0;

/** Has a `change` event when the day or the time has changed by other means than its own control. */
export const handoverEvents = new EventTarget();

export const chosenHandover = () => $("#handovers :checked")?.value ?? offer.shop.handovers[0];
const hasSlots = () => offer.shop.slotHandovers.includes(chosenHandover());
/** Where days can fill up, the customer chooses among those with room. Elsewhere any date will do, or none. */
const hasDayList = () => hasSlots() || Boolean(offer.shop.limitedPlaces);
/** A fault finds its field by name, so only the day's control that is in use has one. */
const dayControl = () => (daySelect.name ? daySelect : dateInput);

/** The day that the order would be for. */
export const chosenDay = () => dayControl().value || offer.shop.earliestDay;

export function readHandover() {
  return { handover: chosenHandover(), dueDate: dayControl().value, slot: hasSlots() ? slotSelect.value : "" };
}

/**
 * Shows the offer's handovers, days and times with these chosen. A day or a time that is given stays chosen, even if it
 * has filled, so that it is never swapped unseen. For one that is not given, the first with room is chosen.
 */
export function writeHandover({ handover, dueDate, slot }) {
  const offered = [...new Set([...offer.shop.handovers, offer.changedOrder?.handover].filter(Boolean))];
  const chosen = offered.includes(handover) ? handover : offered[0];
  showList($("#handovers"), offered, {
    template: "#handover",
    key: (name) => name,
    update(label, name) {
      fill(label, { name: capitalized(name) });
      Object.assign($("input", label), { value: name, checked: name === chosen });
    },
  });
  $("#handover-field").hidden = offered.length === 1;
  const isFixed = offer.changedOrder && !holderMayChange(offer.changedOrder);
  fill(form, { handoverTitle: capitalized(isFixed ? chosen : offered.join(" or ")) });
  showDays(dueDate);
  return showSlots(slot, { keepsIfFull: true });
}

export function chooseDay(date) {
  showDays(date);
  handoverEvents.dispatchEvent(new Event("change"));
  showSlots(slotSelect.value, { keepsIfFull: false });
}

export function goToDay() {
  dayControl().focus({ preventScroll: true });
  dayControl().scrollIntoView({ block: "center" });
}

/** Gives a list these [value, text] options. A chosen value that is not among them is added, with its own text. */
function showOptions(select, options, chosen, describe) {
  const isMissing = chosen && !options.some(([value]) => value === chosen);
  const all = isMissing ? [...options, [chosen, describe(chosen)]].sort(([a], [b]) => a.localeCompare(b)) : options;
  if (all.length === 0) all.push(["", "None has room"]);
  // Replacing the options would close a list that the customer has open.
  const isSame = String(all) === String([...select.options].map(({ value, text }) => [value, text]));
  if (!isSame) select.replaceChildren(...all.map(([value, text]) => new Option(text, value)));
  select.value = chosen || all[0][0];
}

/** The order that is being changed can keep its own day and time, even when they are full. */
const isOwnDay = (date) => offer.changedOrder?.handover === chosenHandover() && offer.changedOrder.dueDate === date;
const isOwnSlot = (date, from) => isOwnDay(date) && offer.changedOrder.slot === from;

function openDays() {
  const withRoom = daysWithRoom(chosenHandover()).filter(hasAnythingFor);
  return offer.days.map((one) => one.day).filter((date) => withRoom.includes(date) || isOwnDay(date));
}

function showDays(dueDate) {
  const { address, earliestDay, latestDay } = offer.shop;
  const isPickup = chosenHandover() === "pickup";
  $("#address").hidden = isPickup;
  fill(form, { pickupPlace: isPickup && address ? `Collect it from ${address}.` : "" });
  dateInput.name = hasDayList() ? "" : "dueDate";
  daySelect.name = hasDayList() ? "dueDate" : "";
  dateInput.closest(".field").hidden = hasDayList();
  daySelect.closest(".field").hidden = !hasDayList();
  slotSelect.closest(".field").hidden = !hasSlots();
  $("#later-days").hidden = !firstUnlistedDay();
  if (hasDayList()) {
    const days = openDays().map((date) => [date, day(date)]);
    showOptions(daySelect, days, dueDate, (date) => day(date) + (isOwnDay(date) ? "" : " (not available)"));
    return;
  }
  // Setting a date's field clears what is half typed in it, even if the value is the same.
  for (const [name, value] of Object.entries({ min: earliestDay, max: latestDay, value: dueDate ?? "" })) {
    if (dateInput[name] !== value) dateInput[name] = value;
  }
}

/** Fetches one day's slots, since those of all days would outweigh the rest of the page. */
async function showSlots(wanted, { keepsIfFull }) {
  const request = ++slotRequests;
  if (!hasSlots()) return;
  const [date, before] = [daySelect.value, slotSelect.value];
  const url = path`/api/slots?handover=${chosenHandover()}&since=${date}&until=${date}`;
  const { slots } = date ? await getWithRetries(url) : { slots: [] };
  if (request !== slotRequests) return;
  const open = slots.filter(({ free, from }) => free !== 0 || isOwnSlot(date, from));
  // The customer may have chosen a time meanwhile.
  const slot = slotSelect.value === before ? wanted : slotSelect.value;
  const isKept = keepsIfFull || open.some(({ from }) => from === slot);
  const times = open.map(({ from, until }) => [from, `${from} to ${until}`]);
  const describe = (from) => from + (isOwnSlot(date, from) ? "" : " (not available)");
  showOptions(slotSelect, times, isKept ? slot : "", describe);
  if (slotSelect.value !== before) handoverEvents.dispatchEvent(new Event("change"));
}

$("#handovers").addEventListener("input", () => {
  const date = dayControl().value;
  chooseDay(hasDayList() && !openDays().includes(date) ? "" : date);
});
daySelect.addEventListener("change", () => chooseDay(daySelect.value));
