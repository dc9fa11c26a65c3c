// The sandwich board. An edit is sent to the gateway, and is shown when its event arrives in the stream.
import { call, follow, path, randomKey } from "../shared/api.js";
import { may, requireSignIn, staffSession } from "../shared/staff.js";
import { $, bind, confirmed, count, fill, sentence, showList, showRefusal, toast } from "../shared/view.js";

const form = $("#sandwich-form");
const mayEdit = (await staffSession) && may("editSandwiches");
let board = [];

/** A board that is only looked at never asks for a sign-in, since it may hang on a wall. */
const change = (...parts) => requireSignIn().then(() => call(...parts));

function apply({ event, sandwich, sandwiches, before }) {
  const place = (id) => board.findIndex((other) => other.id === id);
  const placeOrEnd = (id) => (place(id) < 0 ? board.length : place(id));
  if (event === "snapshot") board = sandwiches;
  if (event === "put") board[placeOrEnd(sandwich.id)] = sandwich;
  if (event === "removed" || event === "moved") {
    const taken = board.splice(placeOrEnd(sandwich), 1);
    if (event === "moved") board.splice(placeOrEnd(before), 0, ...taken);
  }
}

function show() {
  showList($("#board"), board, { template: "#sandwich", key: (sandwich) => sandwich.id, update: describe });
  $("#count").textContent = count(board.length, "sandwich", "sandwiches");
  $("#nothing").hidden = board.length > 0;
}

function describe(row, sandwich, index) {
  const { id, name } = sandwich;
  fill(row, { name, ingredients: count(sandwich.ingredientCount, "ingredient") });
  $(".spicy", row).hidden = !sandwich.isSpicy;
  $(".tools", row).hidden = !mayEdit;
  for (const [direction, isPossible, next] of [
    ["up", index > 0, board[index - 1]],
    ["down", index < board.length - 1, board[index + 2]],
  ]) {
    const move = () => change("PUT", path`/api/sandwiches/${id}/position`, { body: { before: next?.id ?? null } });
    bind($(`.${direction}`, row), `Move ${name} ${direction}`, () => isPossible && move());
    $(`.${direction}`, row).setAttribute("aria-disabled", !isPossible);
  }
  bind($(".edit", row), `Edit ${name}`, () => edit("Edit sandwich", sandwich));
  bind($(".delete", row), `Delete ${name}`, async () => {
    const question = { title: `Delete ${name}?`, detail: "It leaves every board.", no: "Keep it", yes: "Delete" };
    if (await confirmed(question)) await change("DELETE", path`/api/sandwiches/${id}`);
  });
}

/** Opens the editor. A new sandwich has its id before it is saved, so saving twice adds it once. */
function edit(title, sandwich) {
  const { name, ingredientCount, isSpicy } = form.elements;
  name.value = sandwich.name;
  ingredientCount.value = sandwich.ingredientCount;
  isSpicy.checked = sandwich.isSpicy;
  showRefusal(fill(form, { title }), null);
  form.onsubmit = (event) => {
    event.preventDefault();
    const body = { name: name.value, ingredientCount: ingredientCount.valueAsNumber, isSpicy: isSpicy.checked };
    change("PUT", path`/api/sandwiches/${sandwich.id}`, { body }).then(
      () => $("#editor").close(),
      (refusal) => showRefusal(form, refusal),
    );
  };
  $("#editor").showModal();
}

$("#add").hidden = !mayEdit;
$("#add").onclick = () =>
  edit("New sandwich", { id: randomKey().slice(0, 12), name: "", ingredientCount: 3, isSpicy: false });

follow("/api/events/sandwiches", {
  onEvent(event) {
    apply(event);
    show();
  },
  onRefusal: (refusal) => toast(sentence(refusal.message)),
});
