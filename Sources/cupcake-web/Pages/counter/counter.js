// Starts the counter, and shows the view that the address names, such as #board or #bake-sheet/2030-01-18.
import { coalesced } from "../shared/api.js";
import { announce } from "./counter-announcements.js";
import { bakeSheet } from "./counter-bake-sheet.js";
import { board } from "./counter-board.js";
import { deliveries } from "./counter-deliveries.js";
import { openEditor } from "./counter-editor.js";
import { followOrders } from "./counter-feed.js";
import { openOrder, refreshOpenOrder } from "./counter-order.js";
import { hideForbidden } from "./counter-permissions.js";
import { search } from "./counter-search.js";
import { isDay, loadShop, state } from "./counter-shop.js";
import { takings } from "./counter-takings.js";
import { walkIn } from "./counter-walk-in.js";
import { week } from "./counter-week.js";
import { may, personButton, requireSignIn } from "../shared/staff.js";
import { $, addDays, attempt, day, fill, sentence } from "../shared/view.js";

/**
 * Each view has `load(day)`, which fetches what it shows and returns a function that draws it, and `title(dayName)`.
 * One that has `apply(orders)` is told of changed orders. Any other is loaded again. One with `needs` is only for
 * people with that permission.
 */
const views = { board, week, search, "bake-sheet": bakeSheet, deliveries, takings, "walk-in": walkIn };
const clockIntervalMs = 60_000;
let retry;

function route() {
  const [name, date] = location.hash.slice(1).split("/");
  const isAllowed = Object.hasOwn(views, name) && may(views[name].needs ?? "readOrders");
  return { name: isAllowed ? name : "board", date: isDay(date) ? date : state.today };
}

/** Today has no date in the address, so that a tablet left on moves to the next day at midnight. */
const address = (name, date) => (views[name].hasDay && date !== state.today ? `#${name}/${date}` : `#${name}`);

function showFrame({ name, date }) {
  for (const part of document.querySelectorAll("[data-views]")) {
    part.hidden = !part.dataset.views.split(" ").includes(name);
  }
  for (const link of document.querySelectorAll("#counter nav a, #walk-in")) {
    const [linked] = link.hash.slice(1).split("/");
    link.hash = address(linked, date);
    link.ariaCurrent = linked === name ? "page" : null;
  }
  $("#day-picker").hidden = !views[name].hasDay;
  const unit = views[name].stepDays ? "week" : "day";
  $("#previous-day").ariaLabel = `Previous ${unit}`;
  $("#next-day").ariaLabel = `Next ${unit}`;
  $("#today").hidden = date === state.today;
  if (document.activeElement !== $("#shown-day")) $("#shown-day").value = date;
  $("#view-title").textContent = views[name].title(day(date));
  fill($("#counter"), { shopName: state.shop.name });
  $("#counter").hidden = false;
}

const refresh = coalesced(async () => {
  clearTimeout(retry);
  const [hash, shown] = [location.hash, route()];
  try {
    const draw = await views[shown.name].load(shown.date);
    if (hash !== location.hash) return;
    showFrame(shown);
    draw();
    $("#view-problem").textContent = "";
  } catch (error) {
    // The connection's own sign explains a short outage. Anything else must not look like a day without orders.
    if (error.retryable) retry = setTimeout(refresh, 1000);
    if (!error.retryable || error.code === "offline") $("#view-problem").textContent = sentence(error.message);
  }
});

/** Midnight, a sold-out flavor and the release of a held order cause no event, so a timer looks for them. */
async function checkClock() {
  const { today } = state;
  await loadShop();
  if (views[route().name].hasDay || today !== state.today) await refresh();
}

function start() {
  const goTo = (date) => (location.hash = address(route().name, date));
  $("#today").onclick = () => goTo(state.today);
  const step = (sign) => goTo(addDays(route().date, sign * (views[route().name].stepDays ?? 1)));
  $("#previous-day").onclick = () => step(-1);
  $("#next-day").onclick = () => step(1);
  $("#shown-day").onchange = ({ target }) => isDay(target.value) && target.validity.valid && goTo(target.value);
  $("#print-view").onclick = () => print();
  $("#new-order").onclick = () => attempt(() => openEditor({ dueDate: route().date, onSaved: openOrder }));
  hideForbidden();
  $("#person-place").append(personButton);
  $("#counter-end").append($("#sign-out"));
  addEventListener("hashchange", () => state.today && refresh().then(() => scrollTo(0, 0)));
  // A view sends this event when one of its own controls changes what it has to fetch.
  $("#counter").addEventListener("stale", refresh);
  setInterval(() => checkClock().catch(() => {}), clockIntervalMs);

  followOrders({
    async onReset() {
      await loadShop();
      await Promise.all([refresh(), refreshOpenOrder()]);
    },
    async onChange(orders) {
      const view = views[route().name];
      view.apply?.(orders);
      await Promise.all([view.apply ? null : refresh(), refreshOpenOrder(orders)]);
    },
    onNews: announce,
    onRefusal: (refusal) => ($("#view-problem").textContent = sentence(refusal.message)),
  });
}

await requireSignIn();
start();
