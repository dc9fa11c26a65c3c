// Searches all orders.
import { showOrder, texts } from "./counter-describe.js";
import { openOrder } from "./counter-order.js";
import { fetchByNumber, fetchOrders, maxListed } from "./counter-orders.js";
import { $, bind, count, fill, showList } from "../shared/view.js";

const pageSize = 100;
const root = $("#search-view");
const form = $("#search-form");
let limit = pageSize;
let found = [];
let typingTimer;

function showResults() {
  showList($("#results"), found, {
    template: "#result",
    key: (order) => order.number,
    update(row, order) {
      showOrder(row, order);
      bind($("button", row), `Open #${order.number} ${texts(order).name}`, () => openOrder(order));
    },
  });
}

function restText(isEmptySearch, hasMore) {
  if (isEmptySearch) return "Type part of an order, or choose a filter. Every order is searched, however old.";
  if (hasMore) return `More orders match than the newest ${limit}. Add a word or a filter.`;
  return found.length === 0 ? "No order matches." : "";
}

export const search = {
  title: () => "Search",

  async load() {
    const filter = Object.fromEntries(new FormData(form));
    filter.search = filter.search.trim();
    const isEmpty = !Object.values(filter).some(Boolean);
    const nothing = { orders: [], isCut: false };
    const [numbered, { orders, isCut }] = await Promise.all([
      fetchByNumber(filter.search),
      isEmpty ? nothing : fetchOrders({ ...filter, newestFirst: true }, limit),
    ]);
    return () => {
      found = [...numbered, ...orders.filter((order) => order.number !== numbered[0]?.number)];
      showResults();
      $("#view-summary").textContent = isEmpty ? "All orders" : count(found.length, "order");
      fill(root, { rest: restText(isEmpty, isCut) });
      $("#more-results").hidden = !isCut || limit >= maxListed;
    };
  },

  /** A search may read every order, so it is not run again for each change. The rows that it found are kept true. */
  apply(orders) {
    found = found.map((old) => orders.find((order) => order.number === old.number) ?? old);
    showResults();
  },
};

function searchAgain(newLimit) {
  limit = newLimit;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => root.dispatchEvent(new Event("stale", { bubbles: true })), 200);
}

form.oninput = form.onchange = form.onsubmit = (event) => {
  event.preventDefault();
  searchAgain(pageSize);
};
$("#more-results").onclick = () => searchAgain(limit + pageSize);
