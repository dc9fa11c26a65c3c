// Builds the editor's elements. Text is only ever added as text, never as HTML.
import { element } from "../shared/dialogs.js";
import { attempt } from "../shared/view.js";

/** @typedef {import("../shared/dialogs.js").Child} Child */

/** @param {(Child | Child[])[]} children */
export const present = (children) => /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));

/**
 * Makes an element. A function is set as a handler, and an attribute that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} attributes
 * @param {(Child | Child[])[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const made = element(tag, {}, ...present(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(made, { [name]: value });
    else if (value !== false && value !== undefined) made.setAttribute(name, value === true ? "" : String(value));
  }
  return made;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Record<string, unknown>} attributes
 */
export const button = (label, action, attributes = {}) =>
  make("button", { type: "button", onclick: () => attempt(action), ...attributes }, label);

/** @param {string} name A symbol of the layout's sprite. */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {boolean} disabled
 */
export const iconButton = (name, label, action, disabled = false) =>
  button(icon(name), action, { class: "icon", "aria-label": label, disabled });

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export const card = (title, ...children) =>
  make("section", { class: "card stack" }, title && make("h2", {}, title), ...children);

/** @param {Child[]} children Fields that stand side by side where there is room. */
export const columns = (...children) => make("div", { class: "columns" }, ...children);

/** @param {Child[]} children The same for fields that need a phone's whole width. */
export const wideColumns = (...children) => make("div", { class: "columns wide" }, ...children);

/** @param {Child[]} children */
export const buttons = (...children) => make("div", { class: "buttons" }, ...children);

/** @param {Child[]} children */
export const remark = (...children) => make("p", { class: "muted" }, ...children);

/** @param {string[]} texts */
export const bullets = (texts) =>
  make(
    "ul",
    { class: "bullets" },
    texts.map((text) => make("li", {}, text)),
  );
