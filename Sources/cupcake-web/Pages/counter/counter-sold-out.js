// The switches that mark a flavor or a product as sold out, for one day or until it is switched back.
import { path } from "../shared/api.js";
import { everythingOnOffer } from "./counter-menu.js";
import { request, state } from "./counter-shop.js";
import { $, attempt, fill, showList } from "../shared/view.js";

/** @typedef {import("./counter-menu.js").Listing} Listing */

let shownDay = "";

/**
 * @param {HTMLInputElement} box
 * @param {string} name
 * @param {{soldOut: boolean, day?: string}} now
 */
function showSwitch(box, name, { soldOut, day }) {
  function onchange() {
    // Undo the click. The switch changes when the daemon's reply is shown.
    box.checked = soldOut;
    attempt(async () => {
      state.menu = (await request("PUT", path`/api/menu/${name}`, { body: { soldOut: !soldOut, day } })).menu;
      showSoldOut(shownDay);
    });
  }
  Object.assign(box, { checked: soldOut, ariaLabel: `${name} sold out ${day ? "this day" : "every day"}`, onchange });
}

/** @param {string} day */
export function showSoldOut(day) {
  shownDay = day;
  showList($("#sold-out-items"), everythingOnOffer(), {
    template: "#sold-out-item",
    key: (/** @type {Listing} */ listing) => listing.name,
    update(/** @type {any} */ row, /** @type {Listing} */ { name, soldOut, soldOutDays = [] }) {
      fill(row, { name });
      showSwitch($(".this-day", row), name, { soldOut: soldOut || soldOutDays.includes(day), day });
      showSwitch($(".every-day", row), name, { soldOut });
      $(".this-day", row).disabled = soldOut || day < String(state.today);
    },
  });
}
