// Who is signed in, and what the browser keeps for them. Secrets are only in cookies, which scripts cannot read.
import { send } from "./api.js";
import { stored } from "./view.js";

/**
 * @typedef {object} Session
 * @property {boolean} staff
 * @property {string | null} [name] It is null if the staff token opened the session.
 * @property {string} [role]
 * @property {string[]} [permissions]
 */

export const rememberedName = "staffSession";
const personalPrefix = "staff.";
/** No person's session lasts longer. */
const rememberedMs = 16 * 3_600_000;
/** With a weak signal a request hangs rather than fails. */
const timeoutMs = 5000;
const remembered = stored("localStorage", rememberedName);
const isSignOutOwed = stored("localStorage", "signOutOwed");

/**
 * Whom this page was loaded for. It never changes, since the page is loaded again for anybody else.
 * @type {Session}
 */
export const session = { staff: false };

/** @param {string} permission */
export const may = (permission) => session.permissions?.includes(permission) ?? false;

/**
 * Whether the person may do it, if need be with an owner's PIN.
 * @param {string} permission
 */
export const mayAsk = (permission) =>
  may(permission) || (session.role === "counter" && ["refund", "makeExceptions"].includes(permission));

/**
 * @param {Session} one
 * @param {Session} other
 */
export const isSame = (one, other) => one.staff === other.staff && one.name === other.name && one.role === other.role;

/**
 * A stored value that is deleted when its person's session ends.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 */
export function staffStored(area, name) {
  const { get, set } = stored(area, personalPrefix + name);
  return {
    get,
    /** @param {unknown} value It is dropped once the session has ended, although the page may live on. */
    set(value) {
      if (isSame(remembered.get()?.session ?? {}, session)) set(value);
    },
  };
}

/** @param {(key: string) => boolean} isUnwanted */
function deleteStored(isUnwanted) {
  try {
    for (const area of [localStorage, sessionStorage]) {
      for (const key of Object.keys(area).filter(isUnwanted)) area.removeItem(key);
    }
  } catch {
    // A browser that refuses storage has kept nothing.
  }
}

export const deletePersonalData = () => deleteStored((key) => key.startsWith(personalPrefix));

/** The session that the gateway last confirmed, for opening a page with no connection. */
export function rememberedSession() {
  /** @type {{ session: Session, at: number } | null} */
  const last = remembered.get();
  if (last && Date.now() - last.at < rememberedMs) return last.session;
  forgetSession();
  return null;
}

const forgetSession = () => deleteStored((key) => key === rememberedName || key.startsWith(personalPrefix));

/** Asks the gateway who is signed in now. */
export async function fetchSession() {
  if (isSignOutOwed.get()) await closeSession();
  /** @type {Session} */
  const present = await send("GET", "/api/session", { timeoutMs });
  const last = rememberedSession();
  if (last && !isSame(last, present)) forgetSession();
  if (present.staff) remembered.set({ session: present, at: Date.now() });
  return present;
}

/**
 * Signs in with a name and a PIN, or with the token.
 * @param {{ name: string, pin: string } | { token: string }} body
 */
export async function openSession(body) {
  await send("POST", "/api/session", { body });
  deleteStored((key) => key === "signOutOwed");
}

/** Signs out. If the gateway cannot be reached, that is done before anything else once it can. */
export async function closeSession() {
  isSignOutOwed.set(true);
  forgetSession();
  await send("DELETE", "/api/session", { timeoutMs });
  deleteStored((key) => key === "signOutOwed");
}

/**
 * Each of these runs before a person signs out, and resolves to false if they would rather stay.
 * @type {(() => Promise<boolean>)[]}
 */
export const signOutChecks = [];

/** Signs out, and leaves nothing of the session in the page or in storage. */
export async function signOut() {
  for (const check of signOutChecks) if (!(await check())) return;
  document.body.hidden = true;
  await closeSession().catch(() => {});
  location.reload();
}
