// What the counter's forms share.
import { showRefusal } from "../shared/view.js";

/** The options for a preview that follows a keystroke. The pad for an owner's PIN must not open between two digits. */
export const whileTyping = { asksForApproval: false };

/** Runs `save` when the form is sent, never twice at once, and shows any refusal in the form. */
export function onSubmit(form, save) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await save();
    } catch (error) {
      showRefusal(form, error);
      form.querySelector('[aria-invalid="true"]')?.closest(".field").scrollIntoView({ block: "nearest" });
    } finally {
      form.ariaBusy = null;
    }
  };
}

/** Gives a menu these choices, each a value and a text, and selects the value. A value that they lack is added. */
export function setChoices(select, choices, value) {
  const all = choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  select.replaceChildren(...all.map(([own, text]) => new Option(text, own)));
  select.value = value;
}
