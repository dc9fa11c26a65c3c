// Uses the staff token to make the first owner, or to rescue one who is locked out, and enrols this device for them.
import { path, send } from "./api.js";
import { button, faultIn, field, showStep } from "./dialogs.js";
import { newPINFields, readName, readNewPIN } from "./pins.js";
import { openSession } from "./session.js";

/** @typedef {import("./sign-in.js").SignIn} SignIn */

/** @param {SignIn} signIn */
export function askForToken(signIn) {
  showStep(signIn.dialog, {
    title: "Set up an owner",
    text: "The staff token makes the first owner, or gives an owner a new PIN. Whoever installed the shop has it.",
    content: [field("Staff token", "token", { type: "password" })],
    buttons: [button("Back", signIn.restart)],
    action: "Continue",
    async onSubmit({ token }) {
      // The token is kept only in memory and sent with each step, so leaving halfway leaves nobody signed in.
      const headers = { Authorization: `Bearer ${token.trim()}` };
      const wrong = faultIn("token", "The shop does not know that token. Check it and try again");
      if (!/^[!-~]+$/.test(token.trim())) throw wrong;
      await setUpOwner(signIn, headers).catch((error) => Promise.reject(error.status === 401 ? wrong : error));
    },
  });
}

/**
 * @param {SignIn} signIn
 * @param {Record<string, string>} headers The token, unless it opened the present session.
 */
export async function setUpOwner(signIn, headers = {}) {
  /** @type {{ staff: import("./pins.js").Person[] }} */
  const { staff } = await send("GET", "/api/staff", { headers });
  const owners = staff.filter((person) => person.role === "owner").map((person) => person.name);
  let isEnrolled = await send("GET", "/api/device").then(Boolean, () => false);

  /** @param {string} name */
  async function enrol(name) {
    const { code } = await send("POST", "/api/devices", { headers, body: { name } });
    await send("POST", "/api/device", { body: { code } });
    isEnrolled = true;
  }

  showStep(signIn.dialog, {
    title: owners.length === 0 ? "Make the first owner" : "Let an owner back in",
    text:
      owners.length === 0
        ? "An owner may do everything, and adds the other people and devices in Settings."
        : `Type an owner’s name (${owners.join(", ")}) to give them a new PIN. Any other name becomes an owner.`,
    content: [
      field("Your name", "name", { maxlength: "64", dir: "auto" }, "Staff see it here, and in each order’s history."),
      ...newPINFields("pin"),
      !isEnrolled && field("This device’s name", "device", { maxlength: "64", placeholder: "Counter tablet" }),
    ],
    buttons: [button("Back", signIn.restart)],
    action: "Save and sign in",
    async onSubmit(values) {
      const name = readName(values);
      const pin = readNewPIN(values, "pin");
      if (!isEnrolled && !values.device.trim()) throw faultIn("device", "Name this device, to tell it from the others");
      await send("PUT", path`/api/staff/${name}`, { headers, body: { role: "owner", pin } });
      if (!isEnrolled) await enrol(values.device.trim());
      await openSession({ name, pin });
      await signIn.finish();
    },
  });
}
