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

export const isStaff = (await getWithRetries("/api/session")).staff;
$(isStaff ? "#sign-out" : "#sign-in").hidden = false;
$("#counter-link").hidden = !isStaff;
