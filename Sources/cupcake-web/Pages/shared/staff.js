// Signs staff in and out. The token goes to the gateway once, and only its cookie stays in the browser.
import { call, getWithRetries } from "./api.js";
import { $, attempt, showRefusal } from "./view.js";

const form = $("#sign-in-form");

export function offerSignIn() {
  form.reset();
  showRefusal(form, null);
  $("#sign-in-dialog").showModal();
}

form.onsubmit = (event) => {
  event.preventDefault();
  call("POST", "/api/session", { body: { token: form.elements.token.value.trim() } }).then(
    () => location.reload(),
    (refusal) => showRefusal(form, refusal),
  );
};

$("#sign-in").onclick = offerSignIn;
$("#sign-out").onclick = () => attempt(() => call("DELETE", "/api/session").then(() => location.reload()));

// This is a promise, because Safari runs a module's second importer without waiting for its top-level await.
export const staffSession = getWithRetries("/api/session").then(({ staff }) => {
  $(staff ? "#sign-out" : "#sign-in").hidden = false;
  $("#counter-link").hidden = !staff;
  return staff;
});
