// The driver's list: a day's open deliveries by slot, and within a slot by postal code.
import { showOrder, statusName, texts } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { fetchDay, maxListed } from "./counter-orders.js";
import { amount } from "./counter-shop.js";
import { $, bind, count, fill, showList } from "../shared/view.js";

const stopKey = (order) => `${order.dueDate} ${order.slot ?? "99"} ${order.displayZip}`;

export const deliveries = {
  hasDay: true,
  title: (dayName) => `Deliveries for ${dayName}`,

  async load(date) {
    const { orders, isCut } = await fetchDay(date, { status: "open", handover: "delivery" });
    orders.sort((a, b) => stopKey(a).localeCompare(stopKey(b), "en", { numeric: true }));

    function showStop(stop, order) {
      const balance = amount(order.balanceCents, order.currency);
      showOrder(stop, order, {
        slot: order.dueDate < date ? "Late" : (order.slot ?? "Any time"),
        collect: order.balanceCents > 0 ? `Collect ${balance}` : "Nothing to collect",
        status: statusName(order.status, order.handover),
      });
      bind($("button", stop), `Open #${order.number} ${texts(order).name}`, () => openOrder(order));
    }

    return () => {
      showList($("#stops"), orders, { template: "#stop", key: (order) => order.number, update: showStop });
      $("#view-summary").textContent = `${count(orders.length, "delivery", "deliveries")} to make`;
      const cut = isCut ? `There are more than these ${maxListed} deliveries.` : "";
      fill($("#deliveries-view"), { rest: orders.length > 0 ? cut : "Nothing is to be delivered on this day." });
    };
  },
};
