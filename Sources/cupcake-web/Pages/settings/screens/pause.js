// Stops customers' orders for a while. This is saved by itself, so that it publishes nothing else that is half typed.
import { addDays } from "../../shared/view.js";
import { clockAt, momentOf, momentText } from "../days.js";
import { patched } from "../documents.js";
import { state } from "../draft.js";
import { button, buttons, card, make, remark } from "../elements.js";
import { propose } from "../saving.js";

const minuteMs = 60_000;
const timeZone = () => state.stored.shop?.timeZone ?? undefined;

/** While orders are paused, a sentence that says until when. */
export function pauseText() {
  const until = state.stored.shop?.pausedUntil;
  return until && Date.parse(until) > Date.now() ? `Orders are paused until ${momentText(until, timeZone())}.` : "";
}

/** @param {number | null} moment When to take orders again, or null for now. */
function pauseUntil(moment) {
  const pausedUntil = moment && `${new Date(moment).toISOString().slice(0, 19)}Z`;
  const plan = () => ({ before: state.stored, after: patched(state.stored, { shop: { pausedUntil } }) });
  return moment
    ? propose("Pause orders?", plan, "Orders are paused.")
    : propose("Take orders again?", plan, "Customers can order again.");
}

/** @type {(label: string, minutes: number) => HTMLElement} */
const lasting = (label, minutes) => button(label, () => pauseUntil(Date.now() + minutes * minuteMs));
const midnight = () => momentOf(`${addDays(clockAt(Date.now(), timeZone()).slice(0, 10), 1)}T00:00`, timeZone());

function untilForm() {
  const input = make("input", { type: "datetime-local", id: "pause-end", "aria-describedby": "pause-fault" });
  const note = make("p", { class: "fault", id: "pause-fault", role: "alert" });
  function submit() {
    const isLater = /^\d{4}-/.test(input.value) && momentOf(input.value, timeZone()) > Date.now();
    note.textContent = isLater ? "" : "Choose a day and a time that are still to come.";
    return isLater && pauseUntil(momentOf(input.value, timeZone()));
  }
  return card(
    "",
    make("div", { class: "field" }, make("label", { for: input.id }, "Or until"), input, note),
    buttons(button("Pause until then", submit)),
  );
}

/** @type {import("../definitions.js").Screen} */
export const pause = {
  id: "pause",
  title: "Pause orders",
  settings: {
    "shop.pausedUntil": {
      label: "Pause",
      kind: {
        changes: (_, until, settings) => [
          until
            ? `Orders paused until ${momentText(until, settings.shop?.timeZone ?? undefined)}`
            : "The pause is ended",
        ],
      },
    },
  },
  draw() {
    return [
      pauseText() &&
        make(
          "div",
          { class: "caution" },
          make("p", {}, pauseText()),
          buttons(button("Take orders again", () => pauseUntil(null), { class: "primary" })),
        ),
      card(
        "",
        remark("Customers are told when they can order again. The counter can still take orders."),
        make(
          "div",
          { class: "tiles" },
          lasting("For 30 minutes", 30),
          lasting("For an hour", 60),
          lasting("For 2 hours", 120),
          button("For the rest of today", () => pauseUntil(midnight())),
        ),
      ),
      untilForm(),
    ];
  },
};
