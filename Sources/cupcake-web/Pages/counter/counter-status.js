// Changes an order's status, and offers to undo the last change.
import { path } from "../shared/api.js";
import { statusName } from "./counter-describe.js";
import { openDeposit } from "./counter-deposit.js";
import { asOwnChange } from "./counter-feed.js";
import { heldCents } from "./counter-money-form.js";
import { amount, request, state } from "./counter-shop.js";
import { isOpen } from "../shared/order-text.js";
import { $, bind, confirmed, day, sentence, toast } from "../shared/view.js";

export const nextStatus = { accepted: "preparing", preparing: "ready", ready: "delivered" };

/** Sends `from`, so that the daemon refuses if the order is no longer as the page showed it. */
async function send({ number, status: from }, change) {
  const reply = await asOwnChange(request("PUT", path`/api/orders/${number}/status`, { body: { ...change, from } }));
  if (reply.warnings) toast(reply.warnings.map((warning) => sentence(warning.message)).join(" "));
  return reply.order;
}

function showStep({ number, status, handover }) {
  $("#last-step").textContent = `#${number}: ${statusName(status, handover)}`;
}

function offerUndo(before, after) {
  showStep(after);
  $("#undo").hidden = after.status === before.status;
  bind($("#undo"), `Undo, order ${before.number}`, async () => {
    // Reopening an order clears what the shop kept of it, so undoing that must keep it again.
    showStep(await send(after, { status: before.status, override: true, keepCents: before.keptCents }));
    $("#undo").hidden = true;
  });
}

function isWanted(order, status) {
  if (status === "cancelled") {
    const detail = `It comes off the board, and its ${amount(order.costCents, order.currency)} off the sales.`;
    return confirmed({ title: `Cancel order ${order.number}?`, detail, no: "Keep it", yes: "Yes, cancel" });
  }
  if (order.status !== "accepted" || status === "accepted" || order.dueDate <= state.today) return true;
  const detail = `It is not due until ${day(order.dueDate)}.`;
  return confirmed({ title: `Start order ${order.number} today?`, detail, no: "Not yet", yes: "Start now" });
}

/** Sets the status, after asking where that is likely to be a mistake. */
export async function setStatus(order, status) {
  const isUsual = isOpen(order) && [order.status, nextStatus[order.status], "cancelled"].includes(status);
  const onDone = (changed) => offerUndo(order, changed);
  if (status === "cancelled" && heldCents(order) > 0) return openDeposit(order, { override: !isUsual, onDone });
  if (await isWanted(order, status)) onDone(await send(order, { status, override: !isUsual }));
}
