// The part of the order form that says how and when the order is handed over.
import { getWithRetries, path } from "../shared/api.js";
import { $, addDays, capitalized, day, fill, showList } from "../shared/view.js";

const daysOffered = 56;
const form = $("#shop");
const [dateInput, daySelect, slotSelect] = [$("#due"), $("#slot-day"), $("#slot")];
let shop;
/** The slots of each handover that has them. */
let slots = {};
/** The order that is being changed, if any. Its own slot is open to it even when it is full. */
let own;

const handover = () => $("#handovers :checked")?.value ?? own?.handover ?? shop.handovers[0];
const hasSlots = () => handover() in slots;

export function readHandover() {
  if (!hasSlots()) return { handover: handover(), dueDate: dateInput.value, slot: "" };
  return { handover: handover(), dueDate: daySelect.value, slot: slotSelect.value };
}

export function writeHandover(order) {
  for (const radio of form.querySelectorAll("[name=handover]")) {
    radio.checked = radio.value === (order.handover ?? shop.handovers[0]);
  }
  dateInput.value = order.dueDate ?? "";
  show(order);
}

/** Fetches the slots that have room. A day or slot that was chosen stays chosen, even if it has filled since. */
export async function loadHandovers(newShop, changedOrder) {
  const until = addDays(newShop.earliestDay, daysOffered - 1);
  const load = async (name) => [name, (await getWithRetries(path`/api/slots?handover=${name}&until=${until}`)).slots];
  slots = Object.fromEntries(await Promise.all(newShop.slotHandovers.map(load)));
  shop = newShop;
  own = changedOrder;
  const offered = [...new Set([...shop.handovers, own?.handover].filter(Boolean))];
  showList($("#handovers"), offered, {
    template: "#handover",
    key: (name) => name,
    update(label, name) {
      fill(label, { name: capitalized(name) });
      $("input", label).value = name;
    },
  });
  $("#handover-field").hidden = offered.length === 1;
  fill(form, { handoverTitle: capitalized(offered.join(" or ")) });
  dateInput.min = shop.earliestDay;
  show(readHandover());
}

/** Gives a list these [value, text] options. A chosen value that is not among them is added, with its own text. */
function showOptions(select, options, chosen, describe) {
  const isMissing = chosen && !options.some(([value]) => value === chosen);
  const all = isMissing ? [...options, [chosen, describe(chosen)]].sort(([a], [b]) => a.localeCompare(b)) : options;
  select.replaceChildren(...all.map(([value, text]) => new Option(text, value, false, value === chosen)));
  if (all.length === 0) select.append(new Option("None has room", ""));
}

/** Shows the fields that the handover needs. Without a `dueDate` or a `slot`, it chooses the first with room. */
function show({ dueDate, slot }) {
  const isPickup = handover() === "pickup";
  $("#address").hidden = isPickup;
  fill(form, { pickupPlace: isPickup && shop.address ? `Collect it from ${shop.address}.` : "" });
  // A fault finds its field by name, so only the day's control that is in use has one.
  dateInput.name = hasSlots() ? "" : "dueDate";
  daySelect.name = hasSlots() ? "dueDate" : "";
  dateInput.closest(".field").hidden = hasSlots();
  $("#slot-fields").hidden = !hasSlots();
  if (!hasSlots()) return;
  const isOwnDay = (date) => own?.handover === handover() && own.dueDate === date;
  const isOwnSlot = (date, from) => isOwnDay(date) && own.slot === from;
  const open = slots[handover()].filter((one) => one.free !== 0 || isOwnSlot(one.day, one.from));
  const days = [...new Set(open.map((one) => one.day))].map((date) => [date, day(date)]);
  showOptions(daySelect, days, dueDate, (date) => day(date) + (isOwnDay(date) ? "" : " (not available)"));
  const onDay = open.filter((one) => one.day === daySelect.value);
  const times = onDay.map(({ from, until }) => [from, `${from} to ${until}`]);
  showOptions(slotSelect, times, slot, (from) => from + (isOwnSlot(daySelect.value, from) ? "" : " (not available)"));
}

/** Returns the parts of the present choice that are open on this day with the present handover. */
function stillOpen(dueDate) {
  const onDay = slots[handover()]?.filter((one) => one.day === dueDate && one.free !== 0) ?? [];
  return { dueDate: onDay[0]?.day, slot: onDay.find((one) => one.from === slotSelect.value)?.from };
}

$("#handovers").addEventListener("input", () => {
  const dueDate = dateInput.name ? dateInput.value : daySelect.value;
  dateInput.value = dueDate;
  show(stillOpen(dueDate));
});
daySelect.addEventListener("change", () => show({ ...stillOpen(daySelect.value), dueDate: daySelect.value }));
