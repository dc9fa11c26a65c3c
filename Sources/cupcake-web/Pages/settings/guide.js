// Leads the owner of a new shop through the screens that it needs, as far as its first order.
import { stored } from "../shared/view.js";
import { isChanged, redraw, set, state } from "./draft.js";
import { button, buttons, card, make, remark } from "./elements.js";
import { missing } from "./kinds.js";
import { saveDraft } from "./saving.js";

const steps = [
  { id: "shop", words: "Name your shop, and choose its currency" },
  { id: "menu", words: "Add what you bake" },
  { id: "boxes", words: "Set box sizes, and price the toppings" },
  { id: "delivery", words: "Choose pickup, delivery or both" },
  { id: "hours", words: "Say when you are open" },
  { id: "tax", words: "Add tax, if you charge it" },
];

/** "started", then "finished", and then "closed". */
const progress = stored("localStorage", "settings-guide");
const isUntouched = () => !state.stored.menu?.flavors && !state.stored.shop?.name;
const isStarted = () => progress.get() === "started" && (isChanged() || !isUntouched());

/** Takes everything of the sample shop out of the draft. */
function start() {
  const own = {
    name: missing(),
    handovers: ["pickup"],
    pages: [],
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  for (const [key, value] of Object.entries(own)) set(["shop", key], value);
  for (const [key, value] of Object.entries({ flavors: [], minQuantity: 1, maxQuantity: 120 }))
    set(["menu", key], value);
  progress.set("started");
  location.hash = steps[0].id;
}

const invitation = () =>
  card(
    "Set up your shop",
    remark("Customers now see a sample shop. A few short steps replace it with yours."),
    buttons(button("Start my own shop", start, { class: "primary" })),
  );

const checklist = () =>
  card(
    "Set up your shop",
    make(
      "ol",
      { class: "guide" },
      steps.map(({ id, words }) => make("li", {}, make("a", { href: `#${id}` }, words))),
    ),
    buttons(button("Finish", finish, { class: "primary" })),
  );

function closeGuide() {
  progress.set("closed");
  redraw();
}

const farewell = () =>
  card(
    "Your shop is open",
    remark("Place an order as a customer would, and check its total. Then cancel it on the page that confirms it."),
    buttons(
      make("a", { class: "button primary", href: "/" }, "Place a first order"),
      button("Hide this", closeGuide, { class: "link" }),
    ),
  );

export function guideCard() {
  if (isStarted()) return checklist();
  return isUntouched() ? invitation() : progress.get() === "finished" && farewell();
}

async function finish() {
  if (isChanged()) await saveDraft();
  if (isChanged()) return;
  progress.set("finished");
  location.hash = "";
  redraw();
}

/** @param {string} id The screen that is shown. Gives the way on from it, while the guide lasts. */
export function nextStep(id) {
  const index = steps.findIndex((step) => step.id === id);
  if (index < 0 || !isStarted()) return undefined;
  const next = steps[index + 1];
  const onward = next
    ? make("a", { class: "button", href: `#${next.id}` }, `Next: ${next.words}`)
    : button("Finish", finish, { class: "primary" });
  return make("div", { class: "buttons spread" }, remark(`Step ${index + 1} of ${steps.length}`), onward);
}
