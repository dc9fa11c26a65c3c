// The takings of a period: by day, by flavor, by tax and by payment method.
import { showChart } from "./counter-chart.js";
import { downloadReport } from "./counter-csv.js";
import { setChoices } from "./counter-forms.js";
import { amount, isDay, request, state, withQuery } from "./counter-shop.js";
import { taxName } from "../shared/order-text.js";
import { $, addDays, capitalized, day, fill, showRows } from "../shared/view.js";

const maxDays = 366;
const form = $("#period-form");
const { days, since, until, by, currency } = form.elements;

const sum = (rows, name) => rows.reduce((total, row) => total + row[name], 0);

/** Shows rows of texts in a section's table. The first text of a row is its heading. */
function showTable(section, rows) {
  const tableRows = rows.map((texts) => {
    const row = document.createElement("tr");
    for (const [index, text] of texts.entries()) {
      row.appendChild(document.createElement(index === 0 ? "th" : "td")).textContent = text.toLocaleString();
    }
    return row;
  });
  $("tbody", section).replaceChildren(...tableRows);
  section.hidden = rows.length === 0;
}

/** Amounts in different currencies cannot be added, so a period that has several shows one at a time. */
function chooseCurrency(report) {
  const codes = [...new Set([...report.days, ...report.payments].map((row) => row.currency))];
  const code = [currency.value, state.menu.currency].find((own) => codes.includes(own)) ?? codes[0];
  setChoices(currency, codes.map((own) => [own, own]), code ?? state.menu.currency);
  currency.hidden = codes.length < 2;
  return currency.value;
}

function showReport(report, dates) {
  const code = chooseCurrency(report);
  const rows = (name) => report[name].filter((row) => row.currency === code);
  const format = (cents) => amount(cents, code);
  const sales = rows("days");
  const figures = [
    ["Takings", format(sum(sales, "revenueCents"))],
    ["Orders", sum(sales, "orders").toLocaleString()],
    ["Cakes", sum(sales, "cakes").toLocaleString()],
    ["Discounts", format(sum(sales, "discountCents"))],
    ["Delivery fees", format(sum(sales, "deliveryCents"))],
    ["Tax", format(sum(sales, "taxCents"))],
  ];
  const showFigure = (tile, [label, text]) => fill(tile, { label, amount: text });
  showRows($("#takings-figures"), figures, "#bill-line", showFigure);
  showChart(dates.map((date) => ({ date, cents: sales.find((row) => row.day === date)?.revenueCents ?? 0 })), format);

  const paidBy = (method) => sum(rows("payments").filter((row) => row.method === method), "cents");
  const methods = [...new Set(rows("payments").map((row) => row.method))].sort();
  showTable($("#by-method"), methods.map((method) => [capitalized(method), format(paidBy(method))]));
  showTable($("#by-flavor"), rows("flavors").map((row) => [row.flavor, row.cakes, format(row.revenueCents)]));
  showTable($("#by-tax"), rows("taxes").map((row) => [taxName(row), format(row.taxCents)]));
  const dayRow = (row) => [day(row.day, "short"), row.orders, row.cakes, format(row.revenueCents)];
  showTable($("#day-table"), sales.map(dayRow));
}

function chosenDates() {
  if (days.value) [since.value, until.value] = [addDays(state.today, 1 - days.value), state.today];
  const length = (Date.parse(until.value) - Date.parse(since.value)) / 86_400_000 + 1;
  if (!isDay(since.value) || !(length >= 1 && length <= maxDays)) return [];
  return Array.from({ length }, (_, index) => addDays(since.value, index));
}

export const takings = {
  title: () => "Takings",

  async load() {
    const dates = chosenDates();
    const period = { since: dates[0], until: dates.at(-1), by: by.value };
    const report = dates.length > 0 ? await request("GET", withQuery("/api/report", period)) : null;
    return () => {
      $("#takings-view").classList.toggle("no-period", !report);
      $("#download").disabled = !report;
      $("#view-summary").textContent = report
        ? `${period.since} to ${period.until}, by the day ${period.by}, without cancelled orders`
        : `Choose a first and a last day, at most ${maxDays} days in all`;
      if (!report) return;
      showReport(report, dates);
      $("#download").onclick = () => downloadReport(report, `takings-${period.since}-to-${period.until}.csv`);
    };
  },
};

form.onchange = ({ target }) => {
  if (target === since || target === until) days.value = "";
  form.dispatchEvent(new Event("stale", { bubbles: true }));
};
form.onsubmit = (event) => event.preventDefault();
