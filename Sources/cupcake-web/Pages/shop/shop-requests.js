// The two uses of the order form. Each can `quote` an order, `check` all of it without saving anything, and `send` it
// with a key and the total that was shown.
import { call, path } from "../shared/api.js";

const withoutEmptyFields = (order) => Object.fromEntries(Object.entries(order).filter(([, value]) => value !== ""));

export const placing = {
  storageName: "unsettledOrder",
  labels: { ready: "Place order", sending: "Placing…", again: "order again", retry: "Trying again never orders twice" },

  /** Only what bears on the price, the day or a clash is sent, so the name and street leave only with the order. */
  quote({ items, handover, dueDate, slot, zip, country, allergies }) {
    const body = withoutEmptyFields({ items, handover, dueDate, slot, zip, country, allergies });
    return call("POST", "/api/quotes", { body });
  },

  check: (order) => call("POST", "/api/quotes?complete=true", { body: withoutEmptyFields(order) }),

  send({ order, key, total }) {
    const options = { body: withoutEmptyFields(order), headers: { "Idempotency-Key": key } };
    return call("POST", path`/api/orders?expectedTotalCents=${total}`, options);
  },
};

/** The daemon works out which fields differ from the order's, and takes an empty one as cleared. */
export function amending({ id, revision }) {
  const bodyFor = (order) => ({ revision, changes: { ...order, dueDate: order.dueDate || undefined } });
  async function preview(order) {
    const reply = await call("PATCH", path`/api/orders/${id}?preview=true`, { body: bodyFor(order) });
    return { ...reply.order, bill: reply.bill };
  }
  return {
    storageName: `unsettledChange-${id}`,
    labels: { ready: "Save changes", sending: "Saving…", again: "save again", retry: "Trying again never saves twice" },

    quote: preview,

    check: preview,

    send({ order, key, total, revision: seen }) {
      const options = { body: { ...bodyFor(order), revision: seen }, headers: { "Idempotency-Key": key } };
      return call("PATCH", path`/api/orders/${id}?expectedTotalCents=${total}`, options);
    },
  };
}
