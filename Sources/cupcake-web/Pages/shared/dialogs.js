// Builds the dialogs and forms that only staff see, so that customers' pages need not carry them.
import { $, showRefusal } from "./view.js";

/** @typedef {Node | string | false | null | undefined} Child Those that are neither a node nor a text are left out. */

/**
 * @typedef {object} Step What a dialog shows at one time.
 * @property {string} title
 * @property {string} [text]
 * @property {Child[]} [content]
 * @property {Child[]} [buttons]
 * @property {string} [action] The label of the button that sends the form.
 * @property {(values: Record<string, string>) => unknown} [onSubmit] What it throws is shown in the form.
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", () => action());
  return made;
}

/**
 * A labelled input.
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string>} attributes
 * @param {string} [hint]
 */
export function field(label, name, attributes = {}, hint) {
  const id = `staff-field-${(fieldCount += 1)}`;
  const input = element("input", { id, name, autocomplete: "off", ...attributes });
  const note = hint && element("small", {}, hint);
  return element("div", { class: "field" }, element("label", { for: id }, label), input, note);
}

let fieldCount = 0;
let dialogCount = 0;

/**
 * An error that a form shows beside a field.
 * @param {string} name
 * @param {string} message A whole sentence.
 */
export const faultIn = (name, message) =>
  Object.assign(new Error(message), { fields: [{ field: name, message, isSentence: true }] });

/** Resolves once the styles of these screens have come, or have failed to. */
export const styles = new Promise((resolve) => {
  const link = document.head.appendChild(element("link", { rel: "stylesheet", href: "/shared/staff.css" }));
  for (const event of ["load", "error"]) link.addEventListener(event, resolve);
});

/**
 * Opens an empty dialog, which leaves the page when it closes, and so takes what was typed with it.
 * @param {() => unknown} [onClose]
 */
export function openDialog(onClose) {
  const id = `staff-dialog-${(dialogCount += 1)}`;
  const dialog = element("dialog", { id, class: "staff-dialog", "aria-labelledby": `${id}-title` }, element("form"));
  dialog.addEventListener("close", () => {
    // Some browsers let Escape close any dialog, but one that covers the page has to stay.
    if (dialog.classList.contains("cover")) return dialog.showModal();
    if (dialog.contains($("#toast"))) document.body.append($("#toast"));
    dialog.remove();
    // Chromium gives the focus back to a field, but not the caret.
    const focused = document.activeElement;
    if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
      focused.blur();
      focused.focus();
    }
    onClose?.();
  });
  dialog.addEventListener("cancel", (event) => dialog.classList.contains("cover") && event.preventDefault());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * Replaces what a dialog shows, and returns the new form.
 * @param {HTMLDialogElement} dialog
 * @param {Step} step
 */
export function showStep(dialog, { title, text, content = [], buttons = [], action, onSubmit }) {
  const heading = element("h2", { id: `${dialog.id}-title`, tabindex: "-1" }, title);
  const form = element(
    "form",
    { id: `${dialog.id}-form`, novalidate: "" },
    element("header", {}, heading, text && element("p", { class: "muted" }, text)),
    ...content,
    element("p", { class: "problem", role: "alert" }),
    element("div", { class: "actions" }, ...buttons, action && element("button", { class: "primary" }, action)),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await onSubmit?.(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])));
    } catch (error) {
      showRefusal(form, error);
    } finally {
      form.ariaBusy = null;
    }
  });
  dialog.querySelector("form")?.replaceWith(form);
  /** @type {HTMLElement} */ (form.querySelector("input:not([type=radio])") ?? heading).focus();
  return form;
}
