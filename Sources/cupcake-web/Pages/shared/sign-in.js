// The screens for signing in: enrolling the device, picking a name, typing the PIN, and changing one's own PIN.
import { call, send } from "./api.js";
import { button, element, faultIn, field, openDialog, showStep, styles } from "./dialogs.js";
import { askForToken, setUpOwner } from "./owner-setup.js";
import { nameButtons, newPINFields, pinField, readNewPIN, readPIN, showPad } from "./pins.js";
import { fetchSession, openSession, session, signOut } from "./session.js";
import { attempt, sentence, toast } from "./view.js";

export { styles };

/**
 * @typedef {object} SignIn One opening of the dialog.
 * @property {HTMLDialogElement} dialog
 * @property {boolean} isSignedIn Whether somebody is signed in meanwhile.
 * @property {() => HTMLElement} exit Makes the control that leads away without signing in.
 * @property {() => Promise<unknown>} restart Shows the first step again.
 * @property {() => Promise<unknown>} finish Is called once a person has signed in.
 */

const shopLink = () => element("a", { href: "/", class: "button link" }, "Back to the shop");

/** @param {SignIn} signIn */
async function showFirstStep(signIn) {
  try {
    showNames(signIn, await send("GET", "/api/device", { timeoutMs: 5000 }));
  } catch (error) {
    const { status, message } = /** @type {Error & { status?: number }} */ (error);
    if (status === 401) return showEnrolment(signIn);
    const step = { title: "Staff sign-in", text: sentence(message), action: "Try again", onSubmit: signIn.restart };
    showStep(signIn.dialog, { ...step, buttons: [...ownButtons(signIn), signIn.exit()] });
  }
}

/**
 * What the person who is signed in can do besides handing over.
 * @param {SignIn} signIn
 */
function ownButtons(signIn) {
  if (!signIn.isSignedIn) return [];
  const leave = () => {
    signIn.dialog.close();
    attempt(signOut);
  };
  return [session.name && button("Change my PIN", () => showPINChange(signIn)), button("Sign out", leave)];
}

/** @param {SignIn} signIn */
function tokenButton(signIn) {
  if (!signIn.isSignedIn) return button("Use the staff token", () => askForToken(signIn), { class: "link" });
  return session.name === null && button("Set up an owner", () => attempt(() => setUpOwner(signIn)));
}

/** @param {SignIn} signIn */
function showEnrolment(signIn) {
  const hints = { autocapitalize: "characters", spellcheck: "false", maxlength: "64", class: "code" };
  showStep(signIn.dialog, {
    title: "Enrol this device",
    text: "Staff sign in only on the shop’s own devices. An owner gets a code in Settings, under People and devices.",
    content: [
      field("Code", "code", { ...hints, placeholder: "XXXXX-XXXXX" }),
      element("p", { class: "aside" }, !signIn.isSignedIn && "A new shop, or locked out? ", tokenButton(signIn)),
    ],
    buttons: [...ownButtons(signIn), signIn.exit()],
    action: "Enrol",
    async onSubmit({ code }) {
      if (!code.trim()) throw faultIn("code", "Type the code that an owner gave you");
      await send("POST", "/api/device", { body: { code } });
      await signIn.restart();
    },
  });
}

/**
 * @param {SignIn} signIn
 * @param {{ device: { name: string }, staff: import("./pins.js").Person[] }} enrolled
 */
function showNames(signIn, enrolled) {
  const { device, staff } = enrolled;
  const who = session.name ?? "The staff token";
  const place = signIn.isSignedIn ? `${who} is signed in on ${device.name}.` : device.name;

  /** @param {import("./pins.js").Person} person */
  function askForPIN({ name }) {
    const buttons = [button("Back", () => showNames(signIn, enrolled))];
    showPad(signIn.dialog, { title: name, text: "Type your PIN.", buttons }, async (pin) => {
      await openSession({ name, pin }).catch((error) => {
        // The device may have been removed since the names were shown.
        if (error.status === 401 && error.fields.length === 0) signIn.restart();
        throw error;
      });
      await signIn.finish();
    });
  }

  showStep(signIn.dialog, {
    title: "Who is working?",
    text: staff.length > 0 ? place : "Nobody has a PIN yet. An owner sets them in Settings.",
    content: [nameButtons(staff, askForPIN)],
    buttons: [tokenButton(signIn), ...ownButtons(signIn), signIn.exit()],
  });
}

/** @param {SignIn} signIn */
function showPINChange({ dialog, restart }) {
  showStep(dialog, {
    title: "Change your PIN",
    text: "This signs you out on every other device.",
    content: [pinField("Present PIN", "pin"), ...newPINFields("newPin")],
    buttons: [button("Back", restart)],
    action: "Change PIN",
    async onSubmit(values) {
      const body = { pin: readPIN(values, "pin"), newPin: readNewPIN(values, "newPin") };
      await call("PUT", "/api/session/pin", { body });
      // A new session leaves any copy of the old one's cookie worthless.
      await openSession({ name: String(session.name), pin: body.newPin });
      dialog.close();
      toast("Your PIN is changed.");
    },
  });
}

/** @param {Omit<SignIn, "restart">} parts */
function start(parts) {
  /** @type {SignIn} */
  const signIn = { ...parts, restart: () => showFirstStep(signIn) };
  showStep(signIn.dialog, { title: "Staff sign-in", buttons: [signIn.exit()] });
  return signIn.restart();
}

/** Opens the sign-in over a page that can do without it, or whose person is handing over. */
export async function offerSignIn() {
  await styles;
  const dialog = openDialog();
  const exit = () => button("Close", () => dialog.close());
  await start({ dialog, isSignedIn: session.staff, exit, finish: async () => location.reload() });
}

/**
 * Hides the page behind the sign-in, and resolves to the session that is then opened.
 * @returns {Promise<import("./session.js").Session>}
 */
export async function requireSession() {
  await styles;
  const dialog = openDialog();
  dialog.classList.add("cover");
  dialog.setAttribute("closedby", "none");
  return new Promise((resolve) => {
    async function finish() {
      const present = await fetchSession();
      if (!present.staff) throw new Error("this browser did not keep the sign-in; allow cookies for this site");
      dialog.classList.remove("cover");
      dialog.close();
      resolve(present);
    }
    start({ dialog, isSignedIn: false, exit: shopLink, finish });
  });
}
