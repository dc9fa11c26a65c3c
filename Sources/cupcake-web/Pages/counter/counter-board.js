// The board: one day's orders by slot, with the late ones first.
import { announce, unseenKind } from "./counter-announcements.js";
import { showOrder, statusName, texts } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { byDueTime, fetchDay, maxListed, meets } from "./counter-orders.js";
import { state } from "./counter-shop.js";
import { nextStatus, setStatus } from "./counter-status.js";
import { isSettling, startSettling, steadied } from "./counter-taps.js";
import { isOpen } from "../shared/order-text.js";
import { $, bind, capitalized, count, fill, showIgnoredTap, showList } from "../shared/view.js";

/** How long a card keeps its place after it has left the chosen statuses. */
const lingerMs = 5000;
const root = $("#board-view");
/** What is on the board. `orders` is by number, and `lingering` holds the timers of the cards that are about to go. */
const emptyBoard = () => ({ orders: new Map(), lingering: new Map() });
let shown = emptyBoard();
/** The orders that have changed since the last load began, which may be newer than what it fetched. */
let changedDuringLoad = null;

const belongs = (order) => meets(order, shown.date, shown.filter);

function actionName({ status, handover }) {
  const handOver = `Mark ${statusName("delivered", handover).toLowerCase()}`;
  return { accepted: "Start baking", preparing: "Mark ready", ready: handOver }[status];
}

function showCard(card, order) {
  const action = actionName(order) ?? statusName(order.status, order.handover);
  showOrder(card, order, { action, address: order.status === "ready" ? texts(order).address : "" });
  card.dataset.status = order.status;
  card.classList.toggle("unseen", Boolean(unseenKind(order.number)));
  bind($(".open-order", card), `Open #${order.number} ${texts(order).name}`, () => openOrder(order));
  const button = $(".advance", card);
  button.disabled = !isOpen(order);
  bind(button, `${action}, order ${order.number}`, async () => {
    if (isSettling(button)) return showIgnoredTap();
    startSettling(button);
    await setStatus(order, nextStatus[order.status]);
  });
}

function groups(orders) {
  const byTitle = new Map();
  for (const order of orders) {
    const title = order.dueDate < shown.date ? "Late" : `${order.slot ?? "Any time"} ${capitalized(order.handover)}`;
    if (!byTitle.has(title)) byTitle.set(title, []);
    byTitle.get(title).push(order);
  }
  return [...byTitle];
}

const draw = steadied(root, ".advance", () => {
  if (root.hidden || !shown.date) return;
  // A cancelled order stays until somebody has seen that, since its cakes may be in the oven.
  const stays = (order) => shown.lingering.has(order.number) || unseenKind(order.number) === "cancelled";
  for (const order of shown.orders.values()) if (!belongs(order) && !stays(order)) shown.orders.delete(order.number);
  const orders = [...shown.orders.values()].sort(byDueTime);
  showList($("#slot-groups"), groups(orders), {
    template: "#slot-group",
    key: ([title]) => title,
    update(group, [title, own]) {
      fill(group, { title });
      showList($("ol", group), own, { template: "#order-card", key: (order) => order.number, update: showCard });
    },
  });
  const counted = orders.filter(belongs);
  const cakes = counted.reduce((sum, order) => sum + order.quantity, 0);
  const dayName = shown.date === state.today ? "Today: " : "";
  $("#view-summary").textContent = `${dayName}${count(counted.length, "order")}, ${count(cakes, "cake")}`;
  const cut = shown.isCut ? `There are more than these ${maxListed} orders. Choose one status, or search.` : "";
  fill(root, { rest: orders.length > 0 ? cut : "No orders to show for this day." });
});

function put(order) {
  const before = shown.orders.get(order.number);
  if (belongs(order)) {
    if (before || shown.orders.size < maxListed) shown.orders.set(order.number, order);
    else shown.isCut = true;
  } else if (before?.dueDate === order.dueDate) {
    const { lingering } = shown;
    shown.orders.set(order.number, order);
    clearTimeout(lingering.get(order.number));
    lingering.set(order.number, setTimeout(() => lingering.delete(order.number) && draw(), lingerMs));
  } else {
    shown.orders.delete(order.number);
  }
}

export const board = {
  hasDay: true,
  title: (dayName) => dayName,

  async load(date) {
    const filter = { status: $("#board-filter").value };
    changedDuringLoad = new Map();
    const { orders, isCut } = await fetchDay(date, filter);
    return () => {
      const isSame = date === shown.date && filter.status === shown.filter.status;
      const before = isSame ? shown : emptyBoard();
      const kept = [...before.orders.values()].filter((order) => !belongs(order));
      const byNumber = new Map([...kept, ...orders].map((order) => [order.number, order]));
      shown = { date, filter, isCut, orders: byNumber, lingering: before.lingering };
      changedDuringLoad.forEach(put);
      changedDuringLoad = null;
      // The stream does not tell of amendments that were made while it was interrupted.
      const amended = orders.filter((order) => order.revision > before.orders.get(order.number)?.revision);
      for (const order of amended) announce({ kind: "changed", order });
      draw();
    };
  },

  apply(orders) {
    for (const order of orders) changedDuringLoad?.set(order.number, order);
    if (shown.date) orders.forEach(put);
    draw();
  },
};

$("#board-filter").onchange = () => root.dispatchEvent(new Event("stale", { bubbles: true }));
document.addEventListener("announcementschange", draw);
