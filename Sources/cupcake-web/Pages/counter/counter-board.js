// The board: one day's orders by slot, with the late ones first.
import { announce, unseenKind } from "./counter-announcements.js";
import { openBulk } from "./counter-bulk.js";
import { clashWarning, itemCountText, showOrder, statusName, texts } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { byDueTime, fetchDay, maxListed, meets } from "./counter-orders.js";
import { state } from "./counter-shop.js";
import { nextStatus, setStatus } from "./counter-status.js";
import { bindSteadily, steadied } from "./counter-taps.js";
import { isOpen } from "../shared/order-text.js";
import { $, bind, capitalized, count, day, fill, showList } from "../shared/view.js";

/** A card that has left the chosen statuses keeps its place until nobody has touched the page for this long. */
const lingerMs = 5000;
const root = $("#board-view");
/** What is on the board. `orders` is by number, and `lingering` has the numbers of the cards that are about to go. */
const emptyBoard = () => ({ orders: new Map(), lingering: new Set() });
let shown = emptyBoard();
/** The orders that have changed since the last load began, which may be newer than what it fetched. */
let changedDuringLoad = null;
let lingerTimer;

const belongs = (order) => meets(order, shown.date, shown.filter);

function actionName({ status, handover }) {
  const handOver = `Mark ${statusName("delivered", handover).toLowerCase()}`;
  return { accepted: "Start baking", preparing: "Mark ready", ready: handOver }[status];
}

function showCard(card, order) {
  const action = order.awaitingPayment ? "Not paid yet" : actionName(order) ?? statusName(order.status, order.handover);
  const clashing = new Set(order.clashes?.map(({ allergen }) => allergen));
  showOrder(card, order, { action, clash: clashWarning([...clashing]) });
  card.dataset.status = order.status;
  card.classList.toggle("unseen", Boolean(unseenKind(order.number)));
  bind($(".open-order", card), `Open #${order.number} ${texts(order).name}`, () => openOrder(order));
  const button = $(".advance", card);
  button.disabled = !isOpen(order) || Boolean(order.awaitingPayment);
  bindSteadily(button, `${action}, order ${order.number}`, () => {
    // The card may lose a line of marks once it is paid, which would move the others.
    card.style.minHeight = `${card.getBoundingClientRect().height}px`;
    return setStatus(order, nextStatus[order.status]);
  });
}

function groupName(order) {
  if (order.dueDate < shown.date) return { time: "Late", handover: "" };
  if (order.walkIn) return { time: "Walk-ins", handover: "" };
  return { time: order.slot ?? "Any time", handover: capitalized(order.handover) };
}

function groups(orders) {
  const byTitle = new Map();
  for (const order of orders) {
    const name = groupName(order);
    const title = `${name.time} ${name.handover}`.trim();
    if (!byTitle.has(title)) byTitle.set(title, { title, name, orders: [] });
    byTitle.get(title).orders.push(order);
  }
  return [...byTitle.values()];
}

function showGroup(group, { title, name, orders }) {
  fill($("h2", group), name);
  bind($("h2 button", group), `${title}: start, finish or print all`, () => openBulk(title, orders.filter(belongs)));
  showList($("ol", group), orders, { template: "#order-card", key: (order) => order.number, update: showCard });
}

const draw = steadied(root, ".advance", () => {
  if (root.hidden || !shown.date) return;
  // A cancelled order stays until somebody has seen that, since its cakes may be in the oven.
  const stays = (order) => shown.lingering.has(order.number) || unseenKind(order.number) === "cancelled";
  for (const order of shown.orders.values()) if (!belongs(order) && !stays(order)) shown.orders.delete(order.number);
  const orders = [...shown.orders.values()].sort(byDueTime);
  showList($("#slot-groups"), groups(orders), {
    template: "#slot-group",
    key: ({ title }) => title,
    update: showGroup,
  });
  const counted = orders.filter(belongs);
  const items = itemCountText(counted.flatMap((order) => order.items));
  const dayName = shown.date === state.today ? "Today: " : "";
  $("#view-summary").textContent = `${dayName}${count(counted.length, "order")}, ${items}`;
  const cut = shown.isCut ? `There are more than these ${maxListed} orders. Choose one status, or search.` : "";
  fill(root, { rest: orders.length > 0 ? cut : "No orders to show for this day." });
});

/** When a card goes, all those after it move. That must not happen while somebody is working down a queue. */
function restartLingering() {
  clearTimeout(lingerTimer);
  if (shown.lingering.size === 0) return;
  lingerTimer = setTimeout(() => {
    shown.lingering.clear();
    draw();
  }, lingerMs);
}

function put(order) {
  const before = shown.orders.get(order.number);
  if (belongs(order)) {
    if (before || shown.orders.size < maxListed) shown.orders.set(order.number, order);
    else shown.isCut = true;
  } else if (before?.dueDate === order.dueDate) {
    shown.orders.set(order.number, order);
    shown.lingering.add(order.number);
    restartLingering();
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
$("#whole-day").onclick = () => openBulk(day(shown.date), [...shown.orders.values()].filter(belongs).sort(byDueTime));
document.addEventListener("pointerdown", restartLingering);
document.addEventListener("announcementschange", draw);
