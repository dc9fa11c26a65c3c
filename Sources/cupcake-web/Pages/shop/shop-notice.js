// Tells customers when the shop is paused or sold out, and when it takes orders again.
import { daysWithRoom, hasAnythingFor, isMadeFor, offer } from "./offer.js";
import { $, day, fill } from "../shared/view.js";

/** @param {string} time */
function timeText(time) {
  // Slots are in the shop's time, and so is this. A shop that names no zone leaves only the visitor's.
  return new Date(time).toLocaleString([], {
    weekday: "long",
    month: "long",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    timeZone: offer.shop.timeZone,
  });
}

export const firstDayWithAnything = () => daysWithRoom().find(hasAnythingFor);

/** Returns the notice's title and text, or null if the shop is taking orders as usual. */
export function notice() {
  const { pausedUntil, earliestDay } = offer.shop;
  if (offer.changedOrder) return null;
  if (pausedUntil) {
    const advice = "You can fill your basket now, and it will wait for you.";
    return { title: "We are taking a break", text: `Orders open again on ${timeText(pausedUntil)}. ${advice}` };
  }
  const first = firstDayWithAnything();
  if (!first) return { title: "We are sold out for now", text: "Thank you for coming. Please look again soon." };
  // A day for which nothing is made has not sold out.
  if (first === earliestDay || !offer.listings.some((listing) => isMadeFor(listing, earliestDay))) return null;
  return { title: `We are sold out for ${day(earliestDay)}`, text: `Thank you! You can order now for ${day(first)}.` };
}

export function showNotice() {
  const texts = notice();
  fill($("#notice"), texts ?? { title: "", text: "" });
  $("#notice").classList.toggle("notice", Boolean(texts));
}
