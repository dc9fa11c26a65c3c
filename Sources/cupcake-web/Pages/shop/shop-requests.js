// The two uses of the order form. Each can `quote` an order, `check` all of it without saving anything, and `send` it
// with a key and the total that was shown.
import { call, path } from "../shared/api.js";

const withoutEmptyFields = (order) => Object.fromEntries(Object.entries(order).filter(([, value]) => value !== ""));

export const placing = {
  storageName: "unsettledOrder",
  labels: { ready: "Place order", sending: "Placing…", again: "order again", safe: "Trying again never orders twice" },

  /** Only what bears on the price or the day is sent, so the name and street leave only with the order. */
  quote({ items, handover, dueDate, slot, zip, country }) {
    return call("POST", "/api/quotes", { body: withoutEmptyFields({ items, handover, dueDate, slot, zip, country }) });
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
  const preview = (order) => call("PATCH", path`/api/orders/${id}?preview=true`, { body: bodyFor(order) });
  return {
    storageName: `unsettledChange-${id}`,
    labels: { ready: "Save changes", sending: "Saving…", again: "save again", safe: "It is safe to try again" },

    quote: (order) => preview(order).then((reply) => ({ ...reply.order, bill: reply.bill })),

    check: preview,

    send({ order, key, total, revision: seen }) {
      const options = { body: { ...bodyFor(order), revision: seen }, headers: { "Idempotency-Key": key } };
      return call("PATCH", path`/api/orders/${id}?expectedTotalCents=${total}`, options);
    },
  };
}
