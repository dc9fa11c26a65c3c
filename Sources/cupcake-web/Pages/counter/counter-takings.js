// The books of a period: the money taken, the sales by rate, the corrections and what is owed. It prints as a summary.
import { showChart } from "./counter-chart.js";
import { fetchCorrections, showCorrections } from "./counter-corrections.js";
import { setChoices } from "./counter-forms.js";
import { fetchOwed, showOwed } from "./counter-owed.js";
import { chosenDays, maxDays } from "./counter-period.js";
import { amount, request, state, withQuery } from "./counter-shop.js";
import { lines, taxNumberText } from "../shared/order-text.js";
import { showTable } from "../shared/tables.js";
import { $, attempt, capitalized, day, fill, saveFile, showRows } from "../shared/view.js";

const root = $("#takings-view");
const { by, currency } = $("#period-form").elements;
const noTotal = {
  methods: [], takenCents: 0, orders: 0, cakes: 0, revenueCents: 0, netCents: 0, taxCents: 0, discountCents: 0,
  deliveryCents: 0, owedToShopCents: 0, owedByShopCents: 0,
};

/** Amounts in different currencies cannot be added, so a period that has several shows one at a time. */
function chooseCurrency(report, owed) {
  const codes = [...new Set([...report.totals, ...report.days, ...owed.totals].map((row) => row.currency))];
  const code = [currency.value, state.menu.currency].find((own) => codes.includes(own)) ?? codes[0];
  setChoices(currency, codes.map((own) => [own, own]), code ?? state.menu.currency);
  currency.hidden = codes.length < 2;
  return currency.value;
}

function showTotals(report, code) {
  const total = report.totals.find((row) => row.currency === code) ?? noTotal;
  const format = (cents) => amount(cents, code);
  fill($("#by-method"), { total: format(total.takenCents) });
  showTable($("#by-method table"), total.methods.map((row) => [capitalized(row.method), format(row.cents)]));
  const sales = [total.netCents, total.taxCents, total.revenueCents].map(format);
  showTable($("#by-rate table"), report.taxTables[code] ?? [], [["Total", ...sales]]);
  const figures = [
    ["Orders", total.orders.toLocaleString()],
    ["Items", total.cakes.toLocaleString()],
    ["Discounts", format(total.discountCents)],
    ["Delivery fees", format(total.deliveryCents)],
  ];
  showRows($("#takings-figures"), figures, "#bill-line", (tile, [label, text]) => fill(tile, { label, amount: text }));
  const owed = [["To the shop", format(total.owedToShopCents)], ["By the shop", format(total.owedByShopCents)]];
  showTable($("#owed-then table"), owed);
}

function showDetails(report, code, dates) {
  const rows = (name) => report[name].filter((row) => row.currency === code);
  const format = (cents) => amount(cents, code);
  const [days, flavors] = [rows("days"), rows("flavors")];
  showChart(dates.map((date) => ({ date, cents: days.find((row) => row.day === date)?.revenueCents ?? 0 })), format);
  const dayRow = (row) => [day(row.day, "short"), row.orders, row.cakes, format(row.revenueCents)];
  showTable($("#by-day table"), days.map(dayRow));
  showTable($("#by-flavor table"), flavors.map((row) => [row.flavor, row.cakes, format(row.revenueCents)]));
  $("#by-day").hidden = dates.length === 1 || days.length === 0;
  $("#by-flavor").hidden = flavors.length === 0;
}

/** The file is fetched first, so that a refusal is shown and is not saved as the books. */
async function download(query) {
  const response = await fetch(withQuery("/api/report/entries.csv", query)).catch(() => null);
  const file = response?.ok && (await response.blob().catch(() => null));
  if (!file) {
    const reply = await response?.json().catch(() => null);
    throw new Error(reply?.error.code === "invalid" ? reply.error.message : "nothing was downloaded; try again");
  }
  saveFile(file, `books-${query.since}-to-${query.until}-${query.by}.csv`);
}

function showNoPeriod() {
  root.classList.add("no-period");
  $("#download").disabled = true;
  $("#view-summary").textContent = `Choose a first and a last day, at most ${maxDays} days in all`;
}

export const takings = {
  needs: "readReports",
  title: () => "Takings",

  async load() {
    const dates = chosenDays();
    if (dates.length === 0) return showNoPeriod;
    const period = { since: dates[0], until: dates.at(-1) };
    const query = { ...period, by: by.value };
    const fetches = [request("GET", withQuery("/api/report", query)), fetchCorrections(period), fetchOwed()];
    const [report, corrections, owed] = await Promise.all(fetches);
    return () => {
      const code = chooseCurrency(report, owed);
      const hasEnded = period.until < state.today;
      root.classList.remove("no-period");
      root.classList.toggle("ended", hasEnded);
      $("#view-summary").textContent = dates.length > 1 ? `${period.since} to ${period.until}` : period.since;
      const notes = [
        report.basis,
        !hasEnded && "The period has not ended, so these figures can still change.",
        !currency.hidden && `Only amounts in ${code} are shown.`,
      ];
      fill(root, { contact: lines(state.shop.address, taxNumberText(state.shop)), basis: notes.filter(Boolean).join(" ") });
      showTotals(report, code);
      showCorrections(corrections, code);
      showOwed(owed, code);
      showDetails(report, code, dates);
      // A forecast has no entries.
      $("#download").disabled = query.by === "due";
      $("#download").onclick = () => attempt(() => download(query));
    };
  },
};
