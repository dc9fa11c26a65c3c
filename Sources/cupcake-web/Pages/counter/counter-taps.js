// Makes a tap act on what was under the finger when the person decided to tap.
import { bind, showIgnoredTap } from "../shared/view.js";

/** Longer than a double tap, and than it takes to stop a finger that is already on its way. */
const settleMs = 800;
const settleTimers = new WeakMap();

/** Whether the button has only just appeared, moved or changed its action. A tap on it is then ignored. */
const isSettling = (button) => button.ariaDisabled === "true";

function startSettling(button) {
  button.ariaDisabled = "true";
  clearTimeout(settleTimers.get(button));
  settleTimers.set(button, setTimeout(() => (button.ariaDisabled = null), settleMs));
}

/** Labels a button and sets its action, which a tap does not start while the button is settling. */
export function bindSteadily(button, label, action) {
  bind(button, label, () => {
    if (isSettling(button)) return showIgnoredTap();
    startSettling(button);
    return action();
  });
}

/** Wraps `draw` so that it waits while a finger is down in `root`, and settles the buttons that it moves or changes. */
export function steadied(root, buttonSelector, draw) {
  const fingers = new Set();
  let isWaiting = false;

  function appearance(button) {
    const { left, top } = button.getBoundingClientRect();
    return `${Math.round(left)} ${Math.round(top)} ${button.ariaLabel}`;
  }

  function drawSteadily() {
    isWaiting = fingers.size > 0;
    if (isWaiting) return;
    const buttons = () => [...root.querySelectorAll(buttonSelector)];
    const before = new Map(buttons().map((button) => [button, appearance(button)]));
    draw();
    buttons().filter((button) => before.get(button) !== appearance(button)).forEach(startSettling);
  }

  function lift({ pointerId }) {
    // The click comes a moment after the finger lifts, and must still find the same button.
    setTimeout(() => fingers.delete(pointerId) && isWaiting && drawSteadily(), 100);
  }

  root.addEventListener("pointerdown", ({ pointerId, button }) => button === 0 && fingers.add(pointerId));
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  addEventListener("blur", () => fingers.forEach((pointerId) => lift({ pointerId })));
  return drawSteadily;
}
