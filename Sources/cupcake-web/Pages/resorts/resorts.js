// The resort catalog. The URL's query holds the filters, and its fragment names the resort whose details are open.
import { getWithRetries } from "../shared/api.js";
import { hasUnstoredChanges, waitingChanges } from "./device.js";
import {
  currentFavorites, followFavorites, joinList, linkToFavorites, loadSecret, toggleFavorite,
} from "./favorites.js";
import { matching } from "./filter.js";
import { drawMountains } from "./mountains.js";
import { installWorker } from "../shared/install-worker.js";
import { $, attempt, bind, count, fill, showList } from "../shared/view.js";

const meanings = {
  __proto__: null,
  Accommodation: "There are places to stay right by the slopes.",
  Beginners: "Gentle runs and ski schools make it a good place to learn.",
  "Cross-country": "It keeps trails for cross-country skiing.",
  "Eco-friendly": "It is known for taking care of its mountain.",
  Family: "It suits children as well as their parents.",
};
const form = $("#filters");
const details = $("#details");
const [{ resorts: catalog }] = await Promise.all([getWithRetries("/api/resorts"), loadSecret()]);
let matches = [];
let favorites = new Set();
let waitingTimer;

const dollars = (price) => "$".repeat(price) || "Free";
const fragment = () => new URLSearchParams(location.hash.slice(1));
const dropFragment = () => history.replaceState(null, "", location.pathname + location.search);

function describe(element, resort) {
  fill(element, {
    name: resort.name,
    place: `${resort.country} · ${count(resort.runs, "run")}`,
    size: { 1: "Small", 2: "Average" }[resort.size] ?? "Large",
    price: dollars(resort.price),
    elevation: `${resort.elevation.toLocaleString()} m`,
    snow: `${resort.snowDepth} cm`,
    snowTag: `${resort.snowDepth} cm snow`,
    description: resort.description,
    descriptionTitle: resort.description && "About",
    facilitiesTitle: resort.facilities.length > 0 ? "Facilities" : "",
  });
  drawMountains($(".scene", element), resort);
  bind($(".heart", element), `Favorite ${resort.name}`, () => toggleFavorite(resort.id));
  $(".heart", element).setAttribute("aria-pressed", favorites.has(resort.id));
}

/** Says which changes have not reached the shop. */
function showWaiting() {
  const changes = waitingChanges();
  const nameOf = (id) => catalog.find((resort) => resort.id === id)?.name ?? id;
  const named = changes.slice(-5).map(({ resort, favorite }) => `${favorite ? "add" : "remove"} ${nameOf(resort)}`);
  if (changes.length > named.length) named.unshift("…");
  const advice = hasUnstoredChanges() ? " Keep this page open, since the browser would not save them." : "";
  const text = `${count(changes.length, "change")} waiting to be sent: ${named.join(", ")}.${advice}`;
  fill(document, { waiting: changes.length > 0 ? text : "" });
}

function show() {
  favorites = currentFavorites();
  // A change that is sent at once is not announced, so that the page does not jump at each tap.
  clearTimeout(waitingTimer);
  if ($("#waiting").hidden) waitingTimer = setTimeout(showWaiting, 700);
  else showWaiting();
  const shown = matches.filter(({ id }) => !form.elements.favorites.checked || favorites.has(id));
  showList($("#resorts"), shown, {
    template: "#resort",
    key: (resort) => resort.id,
    update(element, resort) {
      describe(element, resort);
      $("a", element).href = `#${new URLSearchParams({ resort: resort.id })}`;
    },
  });
  const all = count(catalog.length, "resort");
  $("#count").textContent = shown.length < catalog.length ? `${shown.length} of ${all}` : all;
  $("#nothing").hidden = shown.length > 0 || catalog.length === 0;

  const open = catalog.find(({ id }) => id === fragment().get("resort"));
  if (!open) return details.close();
  describe(details, open);
  showList($("#facilities"), [...new Set(open.facilities)], {
    template: "#facility-line",
    key: (name) => name,
    update: (line, name) => fill(line, { name, meaning: meanings[name] ?? "Ask the resort." }),
  });
  if (details.open) return;
  details.showModal();
  details.scrollTop = 0;
}

function search() {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  history.replaceState(null, "", `${location.pathname}${`${query}` && `?${query}`}${location.hash}`);
  const narrowing = ["country", "size", "price", "facility", "favorites"].filter((name) => query.has(name)).length;
  $("#more-filters").textContent = narrowing ? `Filters (${narrowing})` : "Filters";
  matches = matching(catalog, query);
  show();
}

function offer(select, values, label = String) {
  const sorted = [...new Set(values)].sort((a, b) => String(a).localeCompare(b, "en", { numeric: true }));
  select.append(...sorted.map((value) => new Option(label(value), value)));
}

function readFragment() {
  const shared = fragment().get("list");
  if (shared) attempt(() => joinList(shared).then(dropFragment));
}

offer(form.elements.country, catalog.map((resort) => resort.country));
offer(form.elements.price, catalog.map((resort) => resort.price), dollars);
offer(form.elements.facility, catalog.flatMap((resort) => resort.facilities));
for (const [name, value] of new URLSearchParams(location.search)) {
  const control = form.elements.namedItem(name);
  if (control) control[control.type === "checkbox" ? "checked" : "value"] = value;
}

form.oninput = form.onchange = () => attempt(search);
form.onsubmit = (event) => event.preventDefault();
$("#clear").onclick = () => {
  form.reset();
  form.elements.search.focus();
  attempt(search);
};
$("#more-filters").onclick = ({ target }) =>
  target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") === "false");
details.onclose = () => {
  if (!details.open && fragment().has("resort")) dropFragment();
};
details.onclick = ({ target }) => target === details && details.close();
$("#share").onclick = () => {
  $("#link").value = linkToFavorites();
  $("#copy").textContent = "Copy link";
  $("#sharing").showModal();
  $("#link").select();
};
$("#copy").onclick = () => {
  // navigator.clipboard is not used, because browsers offer it only over TLS, which a shop's own network may lack.
  $("#link").select();
  if (document.execCommand("copy")) $("#copy").textContent = "Copied";
};
addEventListener("hashchange", () => {
  readFragment();
  show();
});

followFavorites(show);
search();
readFragment();
installWorker("/resorts");
