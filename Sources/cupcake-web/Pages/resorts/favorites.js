// The visitor's favorites. Their list is named by a secret that this browser holds and can pass on in a link.
import { call, coalesced, follow, getWithRetries, path, randomKey } from "../shared/api.js";
import { addChange, keepList, nextBatch, removeChanges, shownList } from "./device.js";
import { confirmed, count, sentence, stored, toast } from "../shared/view.js";

const secret = stored("localStorage", "favoritesSecret");
const headersFor = (secret) => ({ "Favorites-Secret": secret });

const retryMs = 2000;
let onChange, stop, nextSync;

/** The ids of the favorite resorts, with the changes that have not reached the shop yet. */
export const currentFavorites = () => shownList(secret.get());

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

async function sendBatch(batch) {
  const { secret: listSecret, device } = batch[0];
  const changes = batch.map(({ n, resort, favorite }) => ({ n, resort, favorite }));
  const request = { headers: headersFor(listSecret), body: { device, changes } };
  const reply = await call("POST", "/api/favorites/sync", request);
  // The list is kept first, so that no other tab shows it without these changes.
  if (listSecret === secret.get()) keepList(listSecret, reply);
  removeChanges(batch);
  const [refused] = reply.refused ?? [];
  if (refused) toast(sentence(`A change to your favorites was not made: ${refused.error.message}`));
}

async function fetchList() {
  const listSecret = secret.get();
  const list = await call("GET", "/api/favorites", { headers: headersFor(listSecret) });
  if (listSecret === secret.get()) keepList(listSecret, list);
}

/** Sends the changes that wait, those of other tabs too, or else fetches the list. It tries until the shop answers. */
const sync = coalesced(async () => {
  clearTimeout(nextSync);
  try {
    if (nextBatch().length === 0) await fetchList();
    for (let batch = nextBatch(); batch.length > 0; batch = nextBatch()) await sendBatch(batch);
  } catch (refusal) {
    if (refusal.retryable) nextSync = setTimeout(sync, retryMs);
    else toast(sentence(refusal.message));
  }
  onChange();
});

/** Follows the list that the stored secret names. */
function listen() {
  backUpSecret();
  stop?.();
  stop = follow("/api/events/favorites", {
    headers: headersFor(secret.get()),
    onEvent: sync,
    onRefusal: (refusal) => toast(sentence(refusal.message)),
  });
  sync();
}

export function followFavorites(changed) {
  onChange = changed;
  listen();
  addEventListener("online", sync);
  addEventListener("storage", ({ key }) => {
    if (key === "favoritesSecret") listen();
    // The tab that made a change may be closed before it can send it.
    if (nextBatch().length > 0) {
      clearTimeout(nextSync);
      nextSync = setTimeout(sync, retryMs);
    }
    onChange();
  });
}

export function toggleFavorite(id) {
  addChange(secret.get(), id, !currentFavorites().has(id));
  onChange();
  sync();
}

/** The secret is in the fragment, which browsers do not send, so it reaches no server's log. */
export const linkToFavorites = () => `${location.origin}/resorts#list=${secret.get()}`;

/** Switches to the list that a shared link names, after copying this browser's favorites into it. */
export async function joinList(shared) {
  if (!/^[\w-]{16,256}$/.test(shared)) return toast("That link is not whole. Copy it again from the other device.");
  if (shared === secret.get()) return;
  await fetchList();
  const resorts = [...currentFavorites()];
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
  onChange();
  toast("This device now shares that list of favorites.");
}
