// Asks for an owner's PIN when a request needs one. One PIN covers a form's previews, and then its one change.
import { call, send } from "./api.js";
import { button, openDialog, showStep } from "./dialogs.js";
import { nameButtons, showPad } from "./pins.js";
import { may, mayAsk, session } from "./session.js";

/** @type {string | null} The secret of the approval that has not yet been used for a change. */
let held = null;
/** @type {Promise<string | null> | null} Set while the pad is open, so that requests refused together share it. */
let asking = null;

/** @param {unknown} error */
const needsApproval = (error) =>
  /** @type {{ fields?: { field: string }[] }} */ (error).fields?.some(({ field }) => field === "approval");

/**
 * Resolves to an approval's secret, or to null if the pad is closed.
 * @returns {Promise<string | null>}
 */
async function showOwnersPad() {
  /** @type {{ staff: import("./pins.js").Person[] }} */
  const { staff } = await call("GET", "/api/device");
  const owners = staff.filter((person) => person.role === "owner");
  return new Promise((resolve) => {
    const dialog = openDialog(() => resolve(null));
    const title = "An owner must approve";
    const cancel = () => button("Cancel", () => dialog.close());

    function showOwners() {
      const text = owners.length > 0 ? "Who is approving?" : "No owner has a PIN yet. They can set one in Settings.";
      showStep(dialog, { title, text, content: [nameButtons(owners, askForPIN)], buttons: [cancel()] });
    }

    /** @param {import("./pins.js").Person} owner */
    function askForPIN({ name }) {
      const text = `${name}, type your PIN to let ${session.name} make this one change.`;
      const buttons = [owners.length > 1 && button("Back", showOwners), cancel()];
      showPad(dialog, { title, text, buttons }, async (pin) => {
        const { secret } = await call("POST", "/api/session/approvals", { body: { name, pin } });
        dialog.close();
        resolve(secret);
      });
    }

    if (owners.length === 1) askForPIN(owners[0]);
    else showOwners();
  });
}

/** Resolves to the approval that is held, if need be after asking. It is dropped when the form that is open closes. */
async function approval() {
  if (held) return held;
  if (!asking) {
    const form = document.activeElement?.closest("dialog") ?? [...document.querySelectorAll("dialog[open]")].at(-1);
    form?.addEventListener("close", () => (held = null), { once: true });
    asking = showOwnersPad().finally(() => (asking = null));
  }
  held = await asking;
  return held;
}

/** @param {string} permission */
export const approved = async (permission) => may(permission) || (mayAsk(permission) && (await approval()) !== null);

/**
 * Sends a request, and sends it again with an approval if it is refused for want of one. The first try never has the
 * approval, since any change would use it up.
 * @type {typeof send}
 */
export async function sendApproved(method, path, options = {}) {
  const { pathname, searchParams } = new URL(path, location.href);
  const isPreview = method === "GET" || pathname === "/api/quotes" || searchParams.get("preview") === "true";
  /** @type {string | null} */
  let secret = null;
  while (true) {
    try {
      const headers = { ...options.headers, ...(secret && { Approval: secret }) };
      const reply = await send(method, path, { ...options, headers });
      if (secret && !isPreview) held = null;
      return reply;
    } catch (error) {
      if (!needsApproval(error)) throw error;
      // The one that was sent is out of date.
      if (secret === held) held = null;
      secret = options.asksForApproval === false ? held : await approval();
      if (!secret) throw Object.assign(/** @type {Error} */ (error), { message: "this needs an owner’s PIN" });
    }
  }
}
