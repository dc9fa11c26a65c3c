// The visitor's favorites. Their list is named by a secret that this browser holds and can pass on in a link.
import { call, follow, getWithRetries, path, randomKey } from "../shared/api.js";
import { confirmed, count, sentence, stored, toast } from "../shared/view.js";

const secret = stored("localStorage", "favoritesSecret");
const headersFor = (secret) => ({ "Favorites-Secret": secret });

/** The ids of the favorite resorts. Only the stream changes this set, so every window shows the same. */
export const favorites = new Set();
let onChange, stop;

/** Safari deletes localStorage after a week without a visit, so the gateway keeps a backup of the secret in a cookie. */
export async function loadSecret() {
  if (secret.get()) return;
  const backup = await getWithRetries("/api/favorites-secret");
  // Another window may have stored a secret in the meantime.
  secret.set(secret.get() ?? backup.secret ?? randomKey());
}

/** Sets or renews the backup cookie. If that fails, the next visit tries again. */
function backUpSecret() {
  call("PUT", "/api/favorites-secret", { headers: headersFor(secret.get()) }).catch(() => {});
}

/** Follows the list that the stored secret names. */
function listen() {
  backUpSecret();
  stop?.();
  stop = follow("/api/events/favorites", {
    headers: headersFor(secret.get()),
    onEvent({ event, resort, resorts }) {
      if (event === "snapshot") favorites.clear();
      for (const id of resorts ?? [resort]) favorites[event === "removed" ? "delete" : "add"](id);
      onChange();
    },
    onRefusal: (refusal) => toast(sentence(refusal.message)),
  });
}

export function followFavorites(changed) {
  onChange = changed;
  listen();
  addEventListener("storage", ({ key }) => key === "favoritesSecret" && listen());
}

export function toggleFavorite(id) {
  return call(favorites.has(id) ? "DELETE" : "PUT", path`/api/favorites/${id}`, { headers: headersFor(secret.get()) });
}

/** The secret is in the fragment, which browsers do not send, so it reaches no server's log. */
export const linkToFavorites = () => `${location.origin}/resorts#list=${secret.get()}`;

/** Switches to the list that a shared link names, after copying this browser's favorites into it. */
export async function joinList(shared) {
  if (!/^[\w-]{16,256}$/.test(shared)) return toast("That link is not whole. Copy it again from the other device.");
  if (shared === secret.get()) return;
  const { resorts } = await call("GET", "/api/favorites", { headers: headersFor(secret.get()) });
  const question = {
    title: "Use the list from this link?",
    detail: `Your ${count(resorts.length, "favorite")} will be added to it. Whoever has the link can change it.`,
    no: "Keep mine",
    yes: "Use that list",
  };
  if (resorts.length > 0 && !(await confirmed(question))) return;
  for (const id of resorts) {
    await call("PUT", path`/api/favorites/${id}`, { headers: headersFor(shared) }).catch((refusal) => {
      if (refusal.code !== "not_found") throw refusal;
    });
  }
  secret.set(shared);
  listen();
  toast("This device now shares that list of favorites.");
}
