// The owner's editor: shows the screen that the address names, and the bar that saves.
import { getWithRetries } from "../shared/api.js";
import { may, requireSignIn } from "../shared/staff.js";
import { $, attempt, confirmed } from "../shared/view.js";
import { addressOf } from "./definitions.js";
import { discard, events, isChanged, load, refresh, state } from "./draft.js";
import { byId, make, present } from "./elements.js";
import { showFaults } from "./fields.js";
import { nextStep } from "./guide.js";
import { picture } from "./photos.js";
import { saveDraft } from "./saving.js";
import { groups, home, screens } from "./screens.js";

let address = location.hash.slice(1);

/** @param {string | undefined} wanted */
const screenAt = (wanted) => screens.find(({ id }) => id === wanted?.split("/")[0]) ?? home;

/** @param {Element} control What tells it from the other controls when the screen is drawn again. */
const identity = (control) =>
  control.getAttribute("name") ??
  control.getAttribute("aria-label") ??
  (control.closest("label") ?? control).textContent;

const controls = () =>
  /** @type {HTMLElement[]} */ ([...byId("screen").querySelectorAll("a, button, input, select, textarea")]);

/** The page's own head was written before any change to the shop's name, logo or color. */
function showBrand() {
  const { name, logo, color = "" } = state.shop;
  const brand = $(".brand");
  brand.lastChild.textContent = name;
  $(".logo", brand)?.remove();
  if (logo) brand.prepend(Object.assign(picture(logo), { className: "logo" }));
  document.documentElement.style.setProperty("--shop-color", color || "initial");
}

/** A tablet may be left on this page for days. */
async function catchUp() {
  if (document.hidden || isChanged() || $("dialog[open]")) return;
  const [{ revision }, { today }] = await Promise.all(["/api/settings", "/api/today"].map(getWithRetries));
  if (revision !== state.revision || today !== state.today) await refresh().then(draw);
}

/** A phone's keyboard covers the bottom of the page without making the page any shorter. */
function keepSaveBarInSight() {
  const { height, offsetTop, scale } = /** @type {VisualViewport} */ (visualViewport);
  const covered = scale === 1 ? document.documentElement.clientHeight - height - offsetTop : 0;
  byId("save-bar").style.setProperty("--covered", `${Math.max(0, covered)}px`);
}

function draw() {
  const screen = screenAt(address);
  const index = Number(address.split("/")[1]);
  const focused = controls().find((control) => control === document.activeElement);
  const unfolded = [...document.querySelectorAll("[data-fold][open]")].map((fold) => fold.getAttribute("data-fold"));
  const parent = screenAt(screen.parent);

  byId("editor").dataset.screen = screen.id;
  byId("screen-title").textContent = typeof screen.title === "string" ? screen.title : screen.title(index);
  byId("back").textContent = `${parent.title}`;
  byId("back").setAttribute("href", `#${parent.id}`);
  showBrand();
  byId("screen").replaceChildren(...present([screen.draw(index), nextStep(screen.id)]));

  for (const fold of document.querySelectorAll("[data-fold]")) {
    fold.toggleAttribute("open", unfolded.includes(fold.getAttribute("data-fold")));
  }
  showState();
  if (!focused) return;
  const successor = controls().find(
    (control) => identity(control) === identity(focused) && !control.matches(":disabled"),
  );
  (successor ?? byId("screen-title")).focus({ preventScroll: true });
}

/** @param {string | undefined} place */
const listed = (place) => `#${screenAt(place).parent ?? screenAt(place).id}`;

/** Shows what follows from the draft without a new drawing: the save bar, the faults, and which screens have any. */
function showState() {
  byId("save-bar").hidden = !isChanged();
  showFaults();
  const faulty = [...state.faults.keys()].map((field) => listed(addressOf(field)));
  for (const link of byId("screens").querySelectorAll("a")) {
    link.setAttribute("aria-current", String(link.hash === listed(address) && "page"));
    link.lastElementChild?.replaceChildren(faulty.includes(link.hash) ? "Needs correcting" : "");
  }
}

function navigate() {
  // The layout's link that skips to the content is no screen.
  if (location.hash === "#main" || location.hash.slice(1) === address) return;
  address = location.hash.slice(1);
  draw();
  scrollTo(0, 0);
  byId("screen-title").focus({ preventScroll: true });
}

/** Goes to the first fault, unless this screen has one. */
function showFirstFault() {
  const place = [...state.faults.keys()].map(addressOf).find(Boolean);
  if (!showFaults() && place) {
    location.hash = place;
    navigate();
  }
  showState();
  const note = showFaults();
  controls()
    .find((control) => control.matches(`[aria-describedby~="${note?.id}"]`))
    ?.focus();
  note?.scrollIntoView({ block: "center" });
}

async function discardDraft() {
  const detail = "Everything goes back to how it was last saved.";
  if (!(await confirmed({ title: "Discard your changes?", detail, yes: "Discard", no: "Keep editing" }))) return;
  discard();
  draw();
}

async function start() {
  await requireSignIn();
  if (!may("changeSettings")) {
    byId("not-owner").hidden = false;
    return;
  }
  await load();
  byId("screens").append(
    ...Object.entries(groups).map(([title, members]) =>
      make(
        "div",
        {},
        make("h2", {}, title),
        members.map((screen) => make("a", { href: `#${screen.id}` }, `${screen.title}`, make("small"))),
      ),
    ),
  );
  byId("save").addEventListener("click", () => attempt(saveDraft));
  byId("discard").addEventListener("click", discardDraft);
  events.addEventListener("edit", showState);
  events.addEventListener("redraw", draw);
  events.addEventListener("faults", showFirstFault);
  addEventListener("hashchange", navigate);
  document.addEventListener("visibilitychange", catchUp);
  for (const event of ["resize", "scroll"]) visualViewport?.addEventListener(event, keepSaveBarInSight);
  address = location.hash.slice(1);
  draw();
  byId("editor").hidden = false;
}

attempt(start);
