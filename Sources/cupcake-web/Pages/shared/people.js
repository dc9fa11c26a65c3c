// The owner's screens for people and devices.
import { call, path } from "./api.js";
import { button, element, faultIn, field, openDialog, showStep, styles } from "./dialogs.js";
import { newPINFields, readName, readNewPIN } from "./pins.js";
import { session } from "./session.js";
import { attempt, capitalized, confirmed, count, toast } from "./view.js";

/** @typedef {import("./pins.js").Person} Person */
/** @typedef {{ id: string, name: string, usedAt: string, person?: string, wrongPins: number }} Device */

const roles = {
  kitchen: "Sees the orders and the bake sheet, moves orders on, and marks things as sold out.",
  counter: "Also takes, changes and cancels orders, and takes payments. Refunds and discounts need an owner’s PIN.",
  owner: "May do everything, and sees the takings and these settings.",
};
/** Nothing announces a sign-in or a wrong PIN, so the lists are fetched again while they show. */
const refreshIntervalMs = 3000;

const peopleList = element("ul", { class: "card roster", "aria-label": "People" });
const deviceList = element("ul", { class: "card roster", "aria-label": "Devices" });
/** @type {{ people: Person[], devices: Device[], ownDevice?: string }} */
let shown = { people: [], devices: [] };
let refreshTimer = 0;

/** @param {string} timestamp */
const moment = (timestamp) => new Date(timestamp).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {Person} person */
const isOwner = (person) => person.role === "owner" && person.hasPin;

/** @param {Person} person */
const isLastOwner = (person) => isOwner(person) && shown.people.filter(isOwner).length === 1;

/** @param {string} chosen */
function roleChoice(chosen) {
  const choices = Object.entries(roles).map(([value, text]) => {
    const input = element("input", { type: "radio", name: "role", value });
    input.checked = value === chosen;
    return element("label", {}, input, element("span", {}, `${capitalized(value)} `, element("small", {}, text)));
  });
  return element("fieldset", { class: "field roles" }, element("legend", {}, "Role"), ...choices);
}

/**
 * Opens a form, which closes once `save` has succeeded. `save` gives the words that say what was done.
 * @param {Omit<import("./dialogs.js").Step, "onSubmit">} step
 * @param {(values: Record<string, string>) => Promise<string>} save
 */
function openForm(step, save) {
  const dialog = openDialog();
  showStep(dialog, {
    ...step,
    buttons: [button("Cancel", () => dialog.close())],
    async onSubmit(values) {
      const done = await save(values);
      dialog.close();
      toast(done);
      await refresh();
    },
  });
}

/**
 * The person as they are now, since a change names the role, and another owner may have changed that.
 * @param {string} name
 */
async function fetchPerson(name) {
  /** @type {{ staff: Person[] }} */
  const { staff } = await call("GET", "/api/staff");
  return staff.find((person) => person.name.toLowerCase() === name.toLowerCase());
}

/**
 * @param {string} name
 * @param {{ role?: string, pin?: string }} changes
 */
async function changePerson(name, changes) {
  const person = await fetchPerson(name);
  if (!person) throw new Error(`${name} has been removed meanwhile`);
  await call("PUT", path`/api/staff/${name}`, { body: { role: person.role, ...changes } });
}

function addPerson() {
  const nameField = field("Name", "name", { maxlength: "64", dir: "auto" });
  const content = [nameField, roleChoice("counter"), ...newPINFields("pin")];
  const text = "Let them type their own PIN, so that nobody else knows it.";
  openForm({ title: "Add a person", text, content, action: "Add" }, async (values) => {
    const name = readName(values);
    const body = { role: values.role, pin: readNewPIN(values, "pin") };
    if (await fetchPerson(name)) throw faultIn("name", "Somebody has that name already. Add an initial");
    await call("PUT", path`/api/staff/${name}`, { body });
    return `${name} can now sign in.`;
  });
}

/** @param {Person} person */
function changeRole(person) {
  const { name } = person;
  openForm({ title: `${name}’s role`, content: [roleChoice(person.role)], action: "Save" }, async ({ role }) => {
    if (role !== "owner" && isLastOwner(person)) throw faultIn("role", "Make another owner first");
    await changePerson(name, { role });
    if (name === session.name) location.reload();
    return `${name} now has the role ${role}.`;
  });
}

/** @param {Person} person */
function resetPIN({ name }) {
  const text = `This signs ${name} out everywhere, and ends any wait after wrong PINs. Let them type it themselves.`;
  openForm({ title: `A new PIN for ${name}`, text, content: newPINFields("pin"), action: "Save" }, async (values) => {
    await changePerson(name, { pin: readNewPIN(values, "pin") });
    return `${name} has a new PIN.`;
  });
}

/** @param {Person} person */
async function removePerson(person) {
  const { name } = person;
  if (isLastOwner(person)) throw new Error("the shop needs an owner; make another one first");
  const who = name === session.name ? "You are" : "They are";
  const detail = `${who} signed out at once, on every device. The name stays in the orders’ histories.`;
  if (!(await confirmed({ title: `Remove ${name}?`, detail, no: "Keep", yes: "Yes, remove" }))) return;
  await call("DELETE", path`/api/staff/${name}`);
  await refresh();
}

function addDevice() {
  const dialog = openDialog();
  showStep(dialog, {
    title: "Add a device",
    text: "You get a code to type on the tablet or phone.",
    content: [field("The device’s name", "name", { maxlength: "64", placeholder: "Kitchen tablet" })],
    buttons: [button("Cancel", () => dialog.close())],
    action: "Get a code",
    async onSubmit(values) {
      const name = values.name.trim();
      if (!name) throw faultIn("name", "Name the device, to tell it from the others");
      const { code, expiresAt } = await call("POST", "/api/devices", { body: { name } });
      const until = new Date(expiresAt).toLocaleTimeString([], { timeStyle: "short" });
      showStep(dialog, {
        title: `The code for ${name}`,
        text: `On that device, open ${location.origin}/counter and type this code.`,
        content: [element("p", { class: "code" }, code), element("p", {}, `It works once, until ${until}.`)],
        action: "Done",
        onSubmit: () => dialog.close(),
      });
    },
  });
}

/** @param {Device} device */
async function removeDevice({ id, name }) {
  const who = id === shown.ownDevice ? "This is the device that you are using. You are" : "Whoever is using it is";
  const detail = `${who} signed out at once. Nobody can sign in on it again without a new code.`;
  if (!(await confirmed({ title: `Remove ${name}?`, detail, no: "Keep", yes: "Yes, remove" }))) return;
  await call("DELETE", path`/api/devices/${id}`);
  await refresh();
}

/**
 * @param {string} name
 * @param {import("./dialogs.js").Child[]} facts
 * @param {Record<string, () => unknown>} actions By label.
 */
function row(name, facts, actions) {
  const buttons = Object.entries(actions).map(([label, action]) =>
    button(label, () => attempt(action), { "aria-label": `${label}: ${name}` }),
  );
  const about = element("div", { class: "who" }, element("strong", { dir: "auto" }, name), ...facts);
  return element("li", {}, about, element("div", { class: "actions" }, ...buttons));
}

/** @param {(string | false | undefined)[]} parts */
const factLine = (...parts) => element("small", {}, parts.filter(Boolean).join(" · "));

/** @param {Person} person */
function personRow(person) {
  const places = shown.devices.filter((device) => device.person === person.name).map((device) => device.name);
  const facts = factLine(
    capitalized(person.role),
    person.name === session.name && "You",
    !person.hasPin && "Has no PIN, so cannot sign in",
    places.length > 0 && `Signed in on ${places.join(", ")}`,
  );
  return row(person.name, [facts], {
    Role: () => changeRole(person),
    "New PIN": () => resetPIN(person),
    Remove: () => removePerson(person),
  });
}

/** @param {Device} device */
function deviceRow(device) {
  const idle = `Nobody is signed in · Last used ${moment(device.usedAt)}`;
  const use = device.person ? `${device.person} is signed in` : idle;
  const guesses = device.wrongPins > 0 && element("small", { class: "alarm" }, count(device.wrongPins, "wrong PIN"));
  const facts = [factLine(device.id === shown.ownDevice && "This device", use), guesses];
  return row(device.name, facts, { Remove: () => removeDevice(device) });
}

/**
 * Replaces a list's rows, and keeps the focus on the button of the same name.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 * @param {string} ifNone
 */
function showRoster(list, rows, ifNone) {
  const focused = list.contains(document.activeElement) && document.activeElement?.ariaLabel;
  list.replaceChildren(...(rows.length > 0 ? rows : [element("li", { class: "muted" }, ifNone)]));
  [...list.querySelectorAll("button")].find((other) => other.ariaLabel === focused)?.focus();
}

async function refresh() {
  const [{ staff }, { devices }] = await Promise.all([call("GET", "/api/staff"), call("GET", "/api/devices")]);
  const present = { ...shown, people: staff, devices };
  if (peopleList.hasChildNodes() && JSON.stringify(present) === JSON.stringify(shown)) return;
  shown = present;
  showRoster(peopleList, shown.people.map(personRow), "Nobody yet. Add yourself first, as an owner.");
  showRoster(deviceList, shown.devices.map(deviceRow), "No device yet. Staff can sign in only on those that you add.");
}

/**
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement} add
 * @param {HTMLElement} list
 */
function section(title, text, add, list) {
  const about = element("div", {}, element("h2", {}, title), element("p", { class: "muted" }, text));
  return element("section", {}, element("header", {}, about, add), list);
}

/**
 * Fills an element with the lists, and keeps them up to date while they are in sight.
 * @param {HTMLElement} container
 */
export async function showPeople(container) {
  const ownDevice = await call("GET", "/api/device").then(({ device }) => device.id, () => undefined);
  shown = { people: [], devices: [], ownDevice };
  peopleList.replaceChildren();
  await Promise.all([styles, refresh()]);
  const people = section("People", "Each has a PIN of their own.", button("Add a person", addPerson), peopleList);
  const devices = section("Devices", "A PIN works only on these.", button("Add a device", addDevice), deviceList);
  container.replaceChildren(element("div", { class: "staff-screen" }, people, devices));

  async function refreshIfInSight() {
    if (!document.hidden && peopleList.offsetParent) await refresh().catch(() => {});
    watch();
  }

  function watch() {
    clearTimeout(refreshTimer);
    if (peopleList.isConnected) refreshTimer = setTimeout(refreshIfInSight, refreshIntervalMs);
  }

  watch();
}
