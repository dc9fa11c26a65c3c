// Announces new, changed and cancelled orders along the bottom of the page, in its title and with a sound.
import { texts } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { chime } from "./counter-sound.js";
import { $, bind, fill, showList } from "../shared/view.js";

const maxAnnouncements = 50;
const headings = { new: "New", changed: "Changed", cancelled: "Cancelled" };
const plainTitle = document.title;
/** The announcements that nobody has seen yet, by order number, oldest first. */
const unseen = new Map();

/** Returns `new`, `changed` or `cancelled` while an order has an announcement that nobody has seen. */
export const unseenKind = (number) => unseen.get(number)?.kind;

export function announce(news) {
  // A walk-in has already left with its cakes.
  if (news.order.walkIn) return;
  unseen.delete(news.order.number);
  unseen.set(news.order.number, news);
  if (unseen.size > maxAnnouncements) unseen.delete(unseen.keys().next().value);
  show();
  chime(news.kind);
}

function show() {
  const newest = [...unseen.values()].reverse();
  const heading = ({ kind, order }) => `${headings[kind]} #${order.number}`;
  showList($("#news ol"), newest, {
    template: "#announcement",
    key: ({ order }) => order.number,
    update(item, news) {
      const text = `${heading(news)}: ${news.detail || texts(news.order).when}`;
      fill(item, { text }).className = news.kind;
      bind($("button", item), text, () => openOrder(news.order));
    },
  });
  $("#seen").hidden = unseen.size === 0;
  document.title = unseen.size > 0 ? `(${unseen.size}) ${heading(newest[0])} · ${plainTitle}` : plainTitle;
  document.dispatchEvent(new Event("announcementschange"));
}

$("#seen").onclick = () => {
  unseen.clear();
  show();
};
$("#order-dialog").addEventListener("open", ({ detail: number }) => unseen.delete(number) && show());
