// What is still to be baked for a day: how many, by when, what to pipe, and the allergies.
import { clashWarning, countText } from "./counter-describe.js";
import { request, state, withQuery } from "./counter-shop.js";
import { showSoldOut } from "./counter-sold-out.js";
import { $, count, fill, showRows } from "../shared/view.js";

const sum = (rows, name) => rows.reduce((total, row) => total + row[name], 0);

function extrasText({ frosted, sprinkled, extras }) {
  const all = [{ name: "Extra frosting", cakes: frosted }, { name: "Sprinkles", cakes: sprinkled }, ...extras];
  return all.filter((extra) => extra.cakes > 0).map((extra) => `${extra.name}: ${extra.cakes}`).join(" · ");
}

function showLine(row, line) {
  fill(row, { ...line, extras: extrasText(line) });
  const untimed = line.cakes - sum(line.slots, "cakes");
  const rest = untimed > 0 && line.slots.length > 0 ? [{ slot: "Late or any time", cakes: untimed }] : [];
  showRows($(".times", row), [...rest, ...line.slots], "#sheet-time", (time, { slot, cakes }) => {
    fill(time, { slot, due: `× ${cakes}` });
  });
}

/** Fills a card's list, and hides the card if there is nothing in it. */
function showCard(selector, rows, template, textsOf) {
  showRows($(`${selector} ul`), rows, template, (row, value) => fill(row, textsOf(value)));
  $(selector).hidden = rows.length === 0;
}

const allergyTexts = ({ number, allergies, items }) => ({
  order: `#${number}: ${items.join(", ")}`,
  allergies: `Allergies: ${allergies}`,
});

const clashTexts = ({ number, allergies, items, clashes }) => ({
  order: `#${number}`,
  clash: clashWarning(clashes.map(({ item, allergen }) => `${allergen} in ${items[item]}`)),
  allergies: `Allergies: ${allergies}`,
});

const messageTexts = ({ number, slot, item, message }) => ({
  order: [slot, `#${number}: ${item}`].filter(Boolean).join(" · "),
  message,
});

function showSheet({ lateOrders, lines, allergies, messages }) {
  const extras = extrasText({ frosted: sum(lines, "frosted"), sprinkled: sum(lines, "sprinkled"), extras: [] });
  showRows($("#sheet tbody"), lines, "#sheet-row", showLine);
  showRows($("#sheet tfoot"), [{ flavor: "Total", extras, cakes: sum(lines, "cakes") }], "#sheet-row", fill);
  showCard("#sheet-clashes", allergies.filter(({ clashes }) => clashes.length > 0), "#sheet-clash", clashTexts);
  showCard("#sheet-allergies", allergies.filter(({ clashes }) => clashes.length === 0), "#sheet-allergy", allergyTexts);
  messages.sort((a, b) => (a.slot ?? "").localeCompare(b.slot ?? ""));
  showCard("#sheet-messages", messages, "#sheet-message", messageTexts);
  const cakes = sum(lines.filter((line) => state.menu.flavors.some(({ name }) => name === line.flavor)), "cakes");
  const late = lateOrders > 0 ? `, with ${count(lateOrders, "late order")}` : "";
  $("#view-summary").textContent = `${countText(cakes, sum(lines, "cakes") - cakes)} still to bake${late}`;
}

export const bakeSheet = {
  hasDay: true,
  title: (dayName) => `Bake sheet for ${dayName}`,

  async load(dueDate) {
    const sheet = await request("GET", withQuery("/api/bake-sheet", { dueDate }));
    return () => {
      showSheet(sheet);
      showSoldOut(dueDate);
    };
  },
};
