// The takings' bar chart. The table of days beside it has the same figures for a screen reader.
import { $, day, fill, showRows } from "../shared/view.js";

const maxLabels = 7;

/** Draws a bar for each `date` with its `cents`. With many bars, only the best day's amount is written. */
export function showChart(bars, format) {
  const best = bars.reduce((a, b) => (b.cents > a.cents ? b : a));
  const step = Math.ceil(bars.length / maxLabels);
  showRows($("#chart ol"), bars, "#chart-bar", (column, bar, index) => {
    const hasAmount = bar.cents !== 0 && (step === 1 || bar === best);
    const label = new Date(bar.date).toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" });
    fill(column, { amount: hasAmount ? format(bar.cents) : "", label: index % step === step >> 1 ? label : "" });
    column.classList.toggle("best", bar === best);
    column.title = `${day(bar.date)}: ${format(bar.cents)}`;
    column.style.setProperty("--share", bar.cents > 0 ? bar.cents / best.cents : 0);
  });
  const bestText = best.cents > 0 ? `The best is ${day(best.date)}, with ${format(best.cents)}.` : "There are none.";
  $("#chart").ariaLabel = `Sales by day. ${bestText}`;
}
