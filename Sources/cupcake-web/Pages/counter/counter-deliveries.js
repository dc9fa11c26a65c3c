// The driver's list: a day's open deliveries by slot, and within a slot by postal code.
import { showOrder, statusName, texts } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { fetchDay, maxListed } from "./counter-orders.js";
import { amount } from "./counter-shop.js";
import { setStatus } from "./counter-status.js";
import { bindSteadily, steadied } from "./counter-taps.js";
import { $, bind, count, fill, showList } from "../shared/view.js";

const root = $("#deliveries-view");
let shown = { date: null, orders: [] };

const stopKey = (order) => `${order.dueDate} ${order.slot ?? "99"} ${order.displayZip}`;

/** A phone opens this address in its map app. Nothing is sent to the map until the driver taps the link. */
function mapLink({ streetAddress, city, displayZip, country }) {
  const query = [streetAddress, city, displayZip, country].filter(Boolean).join(", ");
  return `https://www.google.com/maps/search/?${new URLSearchParams({ api: 1, query })}`;
}

function showStop(stop, order) {
  const balance = amount(order.balanceCents, order.currency);
  showOrder(stop, order, {
    slot: order.dueDate < shown.date ? "Late" : (order.slot ?? "Any time"),
    collect: order.balanceCents > 0 ? `Collect ${balance}` : "Nothing to collect",
    status: statusName(order.status, order.handover),
  });
  stop.dataset.status = order.status;
  Object.assign($(".map", stop), { href: mapLink(order), ariaLabel: `Map, order ${order.number}` });
  $(".call", stop).href = `tel:${order.phone?.replace(/[^\d+]/g, "") ?? ""}`;
  bind($(".open-order", stop), `Open #${order.number} ${texts(order).name}`, () => openOrder(order));
  bindSteadily($(".advance", stop), `Delivered, order ${order.number}`, () => setStatus(order, "delivered"));
}

const draw = steadied(root, ".advance", () => {
  showList($("#stops"), shown.orders, { template: "#stop", key: (order) => order.number, update: showStop });
});

export const deliveries = {
  hasDay: true,
  title: (dayName) => `Deliveries for ${dayName}`,

  async load(date) {
    const { orders, isCut } = await fetchDay(date, { status: "open", handover: "delivery" });
    orders.sort((a, b) => stopKey(a).localeCompare(stopKey(b), "en", { numeric: true }));
    return () => {
      shown = { date, orders };
      draw();
      $("#view-summary").textContent = `${count(orders.length, "delivery", "deliveries")} to make`;
      const cut = isCut ? `There are more than these ${maxListed} deliveries.` : "";
      fill(root, { rest: orders.length > 0 ? cut : "Nothing is to be delivered on this day." });
    };
  },
};
