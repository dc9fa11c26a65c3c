// What every page has for staff: the buttons to sign in and out, and the means to be a page for staff alone.
import { Refusal, sender } from "./api.js";
import { deletePersonalData, fetchSession, isSame, rememberedName, rememberedSession } from "./session.js";
import { session, signOut } from "./session.js";
import { $, attempt, showConnection } from "./view.js";

export { may, mayAsk, session, staffStored } from "./session.js";

const checkIntervalMs = 30_000;
// Customers never need these two.
const signInScreens = () => import("./sign-in.js");
const approvals = () => import("./approval.js");
/** @type {Promise<void> | null} Set while the sign-in covers the page. */
let signingIn = null;
/** @type {Promise<void> | undefined} */
let required;

/** It shows who is signed in, and leads to changing person. A page may move it. */
export const personButton = Object.assign(document.createElement("button"), { id: "person", hidden: true });

async function firstSession() {
  while (true) {
    const found = await fetchSession().catch(rememberedSession);
    if (found) return found;
    showConnection(false);
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

// This is a promise, because Safari runs a module's second importer without waiting for its top-level await.
export const staffSession = firstSession().then((found) => {
  Object.assign(session, found);
  // A stream may have connected meanwhile, and its "Live" sign must stay.
  if ($("#connection").textContent) showConnection(null);
  $(found.staff ? "#sign-out" : "#sign-in").hidden = false;
  $("#counter-link").hidden = !found.staff;
  personButton.textContent = found.name ?? "Staff token";
  personButton.ariaLabel = `${personButton.textContent}: change person`;
  personButton.hidden = !found.staff;
  return found.staff;
});

/** @returns {Promise<never>} */
function reloadForAnother() {
  document.body.hidden = true;
  deletePersonalData();
  location.reload();
  return new Promise(() => {});
}

/** Covers the page with the sign-in, and resolves if the page's own person signs in. */
function coverPage() {
  signingIn ??= signInScreens()
    .then((screens) => screens.requireSession())
    .then((present) => (isSame(present, session) ? undefined : reloadForAnother()))
    .finally(() => (signingIn = null));
  return signingIn;
}

/** Resolves to false if the page's person is still signed in, and otherwise to true once they have signed in again. */
async function signsInAgain() {
  const present = await fetchSession();
  if (present.staff && !signingIn) return isSame(present, session) ? false : reloadForAnother();
  await coverPage();
  return true;
}

const checkSession = () => signingIn ?? signsInAgain().catch(() => {});

/** @type {typeof sender.send} */
async function sendAsStaff(method, path, options = {}) {
  const { sendApproved } = await approvals();
  try {
    return await sendApproved(method, path, { ...options, headers: { ...options.headers, ...sender.headers } });
  } catch (error) {
    const { status } = /** @type {{ status?: number }} */ (error);
    // The person's role may have changed.
    if (status === 403) checkSession();
    if (status !== 401 || !(await signsInAgain())) throw error;
    if (method === "GET") return sendAsStaff(method, path, options);
    // Hours may have passed, so a change is not made unasked.
    const message = "you were signed out, so that was not done; try again";
    throw new Refusal({ code: "signed_out", message, retryable: false, status });
  }
}

async function becomeStaffPage() {
  // The screens are loaded now, since the connection may be gone when they are needed.
  const [isStaff] = await Promise.all([staffSession, signInScreens().then((screens) => screens.styles), approvals()]);
  if (!isStaff) await coverPage();
  // All tabs share one cookie. With this header, the gateway refuses a request that would count as somebody else's.
  const headers = { "Signed-In-As": encodeURIComponent(session.name ?? "/") };
  Object.assign(sender, { send: sendAsStaff, headers, signsInAgain });
  setInterval(checkSession, checkIntervalMs);
  document.addEventListener("visibilitychange", () => document.hidden || checkSession());
  addEventListener("storage", ({ key, newValue }) => {
    if (key === rememberedName && !isSame(JSON.parse(newValue ?? "{}").session ?? {}, session)) checkSession();
  });
}

/** Makes this a page for staff. It resolves once somebody is signed in, and asks again if their session ends. */
export const requireSignIn = () => (required ??= becomeStaffPage());

/**
 * Whether the person has the permission, or an owner gives their PIN for the form that is open.
 * @param {string} permission
 */
export const approved = async (permission) => (await approvals()).approved(permission);

const offerSignIn = () => attempt(async () => (await signInScreens()).offerSignIn());
$("#sign-in").addEventListener("click", offerSignIn);
personButton.addEventListener("click", offerSignIn);
$("#sign-out").addEventListener("click", () => attempt(signOut));
$(".masthead").append(personButton);
// The Back button could otherwise bring back a page as it was before its person signed out.
addEventListener("pageshow", ({ persisted }) => persisted && session.staff && location.reload());
