// The visitor's favorites. Their list is named by a secret that this browser holds and can pass on in a link.
import { call, follow, path, randomKey } from "/api.js";
import { confirmed, count, sentence, stored, toast } from "/view.js";

const secret = stored("localStorage", "favoritesSecret");
const headersFor = (secret) => ({ "Favorites-Secret": secret });

/** Only the stream changes this, so every window shows the same. */
export const favorites = new Set();
let onChange, stop;

function listen() {
  if (!secret.get()) secret.set(randomKey());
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

/** After the #, the secret reaches no server's log. */
export const linkToFavorites = () => `${location.origin}/resorts#list=${secret.get()}`;

/** Takes up the list of a link. This browser's own hearts come along, so nothing is lost. */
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
