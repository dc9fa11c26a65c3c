// What is still to be baked for a day, and which flavors are sold out.
import { path } from "../shared/api.js";
import { request, state, withQuery } from "./counter-shop.js";
import { $, attempt, count, fill, showList, showRows } from "../shared/view.js";

function extrasText({ frosted, sprinkled, extras }) {
  const all = [{ name: "Extra frosting", cakes: frosted }, { name: "Sprinkles", cakes: sprinkled }, ...extras];
  return all.filter((extra) => extra.cakes > 0).map((extra) => `${extra.name}: ${extra.cakes}`).join(" · ");
}

function showSheet({ lateOrders, lines, allergies }) {
  const sum = (name) => lines.reduce((total, line) => total + line[name], 0);
  const extras = extrasText({ frosted: sum("frosted"), sprinkled: sum("sprinkled"), extras: [] });
  showRows($("#sheet tbody"), lines, "#sheet-row", (row, line) => fill(row, { ...line, extras: extrasText(line) }));
  showRows($("#sheet tfoot"), [{ flavor: "Total", extras, cakes: sum("cakes") }], "#sheet-row", fill);
  showRows($("#sheet-allergies ul"), allergies, "#sheet-allergy", (row, allergy) => {
    fill(row, { allergies: allergy.allergies, order: `#${allergy.number}: ${allergy.items.join(", ")}` });
  });
  $("#sheet-allergies").hidden = allergies.length === 0;
  const late = lateOrders > 0 ? `, with ${count(lateOrders, "late order")}` : "";
  $("#view-summary").textContent = `${count(sum("cakes"), "cake")} still to bake${late}`;
}

function showSoldOut() {
  showList($("#sold-out-flavors"), state.menu.flavors.filter((flavor) => !flavor.retired), {
    template: "#sold-out-flavor",
    key: (flavor) => flavor.name,
    update(row, { name, soldOut }) {
      const box = $("input", fill(row, { name }));
      box.checked = soldOut;
      box.onchange = () => {
        // Undo the click. The switch changes when the daemon's reply is shown.
        box.checked = soldOut;
        attempt(async () => {
          state.menu = (await request("PUT", path`/api/menu/${name}`, { body: { soldOut: !soldOut } })).menu;
          showSoldOut();
        });
      };
    },
  });
}

export const bakeSheet = {
  hasDay: true,
  title: (dayName) => `Bake sheet for ${dayName}`,

  async load(dueDate) {
    const sheet = await request("GET", withQuery("/api/bake-sheet", { dueDate }));
    return () => {
      showSheet(sheet);
      showSoldOut();
    };
  },
};
