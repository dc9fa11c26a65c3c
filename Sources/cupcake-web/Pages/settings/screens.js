// The editor's screens, in the groups that list them. To add one, write a Screen in screens/ and name it here.
import { define } from "./definitions.js";
import { state } from "./draft.js";
import { make } from "./elements.js";
import { guideCard } from "./guide.js";
import { boxes, discounts } from "./screens/boxes.js";
import { calendar } from "./screens/calendar.js";
import { delivery } from "./screens/delivery.js";
import { deposits } from "./screens/deposits.js";
import { history, latestChanges } from "./screens/history.js";
import { hours } from "./screens/hours.js";
import { flavor, product } from "./screens/listing.js";
import { menu, prices } from "./screens/menu.js";
import { pause, pauseText } from "./screens/pause.js";
import { customers, people } from "./screens/people.js";
import { shop, terms } from "./screens/shop.js";
import { tax } from "./screens/tax.js";

/** @typedef {import("./definitions.js").Screen} Screen */

/** @type {Record<string, Screen[]>} */
export const groups = {
  "Day to day": [prices, calendar, pause],
  "What you sell": [menu, boxes, discounts, tax],
  "The shop": [hours, delivery, deposits, shop, terms],
  "Behind the counter": [people, customers, history],
};

/** @type {Screen} */
export const home = {
  id: "",
  title: "Settings",
  draw: () => [
    pauseText() && make("a", { class: "caution", href: "#pause" }, pauseText()),
    guideCard(),
    state.revision > 0 &&
      make("section", { class: "stack last-change" }, make("h2", {}, "The last change"), latestChanges(1)),
  ],
};

export const screens = [home, ...Object.values(groups).flat(), flavor, product];
screens.forEach(define);
