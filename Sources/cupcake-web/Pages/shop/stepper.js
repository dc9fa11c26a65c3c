// A minus, a number that can be typed, and a plus.
/* oxlint-disable unicorn/prefer-add-event-listener -- Showing a control again must replace its handlers. */
import { copyOf, toast } from "../shared/view.js";

/**
 * @typedef {object} Stepping
 * @property {string} name What is counted.
 * @property {number} count
 * @property {(count: number) => void} set
 * @property {() => void} add What the plus does.
 * @property {string} [whyNoMore] If there is a reason, the plus gives it and adds nothing.
 * @property {boolean} [isReadOnly] Whether the number cannot be typed.
 */

/**
 * @param {HTMLElement} place An element of the class `stepper`.
 * @param {Stepping} stepping
 */
export function showStepper(place, { name, count, set, add, whyNoMore, isReadOnly = false }) {
  if (!place.firstElementChild) place.append(...copyOf("#stepper").children);
  const [minus, plus] = place.getElementsByTagName("button");
  const input = place.getElementsByTagName("input")[0];
  minus.setAttribute("aria-label", `One fewer ${name}`);
  minus.setAttribute("aria-disabled", String(count === 0));
  minus.onclick = () => count > 0 && set(count - 1);
  plus.setAttribute("aria-label", `Add ${name}`);
  plus.setAttribute("aria-disabled", String(Boolean(whyNoMore)));
  plus.onclick = () => (whyNoMore ? toast(whyNoMore) : add());

  input.setAttribute("aria-label", `Quantity of ${name}`);
  input.readOnly = isReadOnly;
  const typed = () => Math.floor(input.valueAsNumber);
  // On the way from one number to another the field may be empty or 0, so those count only once it is left.
  const isHalfTyped = input === document.activeElement && input.dataset.isTyping && !(typed() > 0);
  if (!isHalfTyped && input.value !== String(count)) input.value = String(count);
  input.onfocus = () => input.select();
  input.oninput = () => {
    input.dataset.isTyping = "yes";
    if (typed() > 0) set(typed());
  };
  input.onchange = () => {
    delete input.dataset.isTyping;
    if (!(typed() > 0)) set(0);
  };
  // Enter means that the number is done, not that the order is.
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    plus.focus();
  };
}
