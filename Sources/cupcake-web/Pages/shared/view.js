// Helpers for all pages. Text is only ever written as textContent or as an attribute's value, never as HTML.

/** @type {(selector: string, root?: ParentNode) => any} */
export const $ = (selector, root = document) => root.querySelector(selector);

/** Sets the text of the elements with each `data-slot` name, and hides those whose text is empty. */
export function fill(root, texts) {
  for (const [name, text] of Object.entries(texts)) {
    for (const slot of root.querySelectorAll(`[data-slot="${name}"]`)) {
      const wanted = String(text ?? "");
      if (slot.textContent !== wanted) slot.textContent = wanted;
      slot.hidden = wanted === "";
    }
  }
  return root;
}

export const copyOf = (template) => document.importNode($(template).content.firstElementChild, true);

/** Makes a list show the items. It reuses existing elements, so that a live change does not move the focus. */
export function showList(list, items, { template, key, update }) {
  const focused = list.contains(document.activeElement) ? document.activeElement : null;
  const keys = new Set(items.map((item) => String(key(item))));
  for (const element of [...list.children]) if (!keys.has(element.dataset.key)) element.remove();
  const elements = new Map([...list.children].map((element) => [element.dataset.key, element]));
  items.forEach((item, index) => {
    const element = elements.get(String(key(item))) ?? copyOf(template);
    element.dataset.key = key(item);
    update(element, item, index);
    if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
  });
  if (focused) (focused.isConnected ? focused : list.closest("[tabindex]")).focus({ preventScroll: true });
}

/** Makes a list show rows that have no identity of their own. */
export function showRows(list, rows, template, update) {
  showList(list, [...rows.entries()], {
    template,
    key: ([index]) => index,
    update: (element, [index, row]) => update(element, row, index),
  });
}

/** Labels a button and sets its action. A double click's second click is ignored, since it may hit another row. */
export function bind(button, label, action) {
  button.setAttribute("aria-label", label);
  button.onclick = (event) => (event.detail < 2 ? attempt(action) : showIgnoredTap());
}

export const showIgnoredTap = () => toast("That tap came too soon, and did nothing. Look, and tap again if you meant it.");

/** Runs an action, and shows any error in a toast. */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(sentence(error.message));
  }
}

let toastTimer;

export function toast(text) {
  // While a dialog is open, a toast outside it would be hidden from sight and from screen readers.
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if ($("#toast").parentNode !== top) top.append($("#toast"));
  $("#toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").textContent = ""), 6000);
}

/** Shows the "Live" sign for true, the "Connection lost" bar for false, and neither for null. */
export function showConnection(isLive) {
  const text = isLive === false ? "Connection lost. This page may be out of date. Reconnecting…" : "";
  if ($("#connection").textContent !== text) $("#connection").textContent = text;
  for (const sign of document.querySelectorAll(".live")) sign.hidden = !isLive;
}

/** Asks a question in a dialog whose texts are `title`, `detail`, `yes` and `no`. Resolves to true for yes. */
export function confirmed(texts) {
  const dialog = fill($("#question"), texts);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

document.addEventListener("click", (event) => event.target.closest("[data-close]")?.closest("dialog").close());

/** The faults whose message goes on from the field's name. Those that a page finds itself have no code. */
const predicateCodes = [
  undefined, "required", "wrong_type", "too_long", "control_character", "bad_format", "outside_zone", "over_capacity",
];
/** The faults whose message names its own subject. */
const sentenceCodes = ["sold_out", "closed", "full", "too_early", "below_minimum", "not_offered"];

/** Puts a fault in the field with this label into a sentence. */
export function faultText(label, { code, message, isSentence }) {
  if (isSentence || sentenceCodes.includes(code)) return sentence(message);
  return sentence(`${label}${predicateCodes.includes(code) ? "" : ":"} ${message}`);
}

/** Shows a fault beside a field, or removes it if there is none. Returns false if the form has no such field. */
export function showFault(form, name, fault) {
  const field = $(`[name="${CSS.escape(name)}"]`, form)?.closest(".field");
  if (!field) return false;
  const note = $(".fault", field) ?? field.appendChild(document.createElement("p"));
  Object.assign(note, { className: "fault", id: `${form.id}-${name}-fault` });
  note.textContent = fault ? faultText($("legend, label", field).firstChild.textContent.trim(), fault) : "";
  for (const control of field.querySelectorAll("[name]")) {
    control.setAttribute("aria-invalid", Boolean(fault));
    control.setAttribute("aria-describedby", note.id);
  }
  return true;
}

/** Shows a refusal in a form and focuses its first faulty field. Without a refusal, it clears the previous one. */
export function showRefusal(form, refusal) {
  for (const control of form.querySelectorAll('[aria-invalid="true"]')) showFault(form, control.name, null);
  const faults = refusal?.fields ?? [];
  const placed = faults.filter((fault) => showFault(form, fault.field, fault));
  const isExplained = !refusal || (faults.length > 0 && placed.length === faults.length);
  $(".problem", form).textContent = isExplained ? "" : sentence(refusal.message);
  const control = $('[aria-invalid="true"]:enabled', form);
  if (!control) return;
  control.closest("details")?.setAttribute("open", "");
  control.focus();
  $(".fault", control.closest(".field")).scrollIntoView({ block: "center" });
}

/** One value in localStorage or sessionStorage. It is kept in memory if the browser refuses to store it. */
export function stored(area, name) {
  let fallback = null;
  return {
    get() {
      try {
        return JSON.parse(window[area].getItem(name)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      try {
        window[area].setItem(name, JSON.stringify(value));
      } catch {
        fallback = value;
      }
    },
  };
}

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => `${capitalized(text)}${/[.?]$/.test(text) ? "" : "."}`;

export const count = (number, one, many = `${one}s`) => `${number.toLocaleString()} ${number === 1 ? one : many}`;

export const currencySymbols = { USD: "$", EUR: "€", GBP: "£", JPY: "¥" };

/** Writes an amount of a currency's smallest unit as a bill does. The gateway says how many decimals it has. */
export function money(amount, currency, decimals) {
  const number = (Math.abs(amount) / 10 ** decimals).toFixed(decimals);
  const symbol = currencySymbols[currency];
  return (amount < 0 ? "-" : "") + (symbol ? symbol + number : `${number} ${currency}`);
}

/** Formats a YYYY-MM-DD date in the reader's language. It shows the same day whatever the browser's time zone is. */
export function day(date, length = "long") {
  return new Date(date).toLocaleDateString([], { weekday: length, month: length, day: "numeric", timeZone: "UTC" });
}

export const addDays = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** Returns a 32-bit hash of the text, for choosing colors and shapes. */
export function hash(text) {
  return [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619) >>> 0, 7);
}

/**
 * Has the browser save a file under this name.
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
