// The screens for people and for one customer's data. They save by themselves, and change no setting.
import { showCustomerData } from "../../shared/customer-data.js";
import { showPeople } from "../../shared/people.js";
import { attempt } from "../../shared/view.js";
import { make } from "../elements.js";

/** @param {(container: HTMLElement) => unknown} show */
function mounted(show) {
  const container = make("div");
  attempt(() => show(container));
  return [container];
}

/** @type {import("../definitions.js").Screen} */
export const people = { id: "people", title: "People and devices", draw: () => mounted(showPeople) };

/** @type {import("../definitions.js").Screen} */
export const customers = { id: "customers", title: "A customer’s data", draw: () => mounted(showCustomerData) };
