// Changes an order's status, and offers to undo the last change.
import { path } from "../shared/api.js";
import { statusName } from "./counter-describe.js";
import { asOwnChange } from "./counter-feed.js";
import { amount, request, state } from "./counter-shop.js";
import { isOpen } from "../shared/order-text.js";
import { $, bind, confirmed, day, sentence, toast } from "../shared/view.js";

export const nextStatus = { accepted: "preparing", preparing: "ready", ready: "delivered" };

/** Sends `from`, so that the daemon refuses if the order is no longer as the page showed it. */
async function send({ number, status: from }, status, override) {
  const body = { status, from, override };
  const reply = await asOwnChange(request("PUT", path`/api/orders/${number}/status`, { body }));
  if (reply.warnings) toast(reply.warnings.map((warning) => sentence(warning.message)).join(" "));
  $("#last-step").textContent = `#${number}: ${statusName(status, reply.order.handover)}`;
  return reply.order;
}

function isWanted(order, status) {
  if (status === "cancelled") {
    const paid = order.paidCents > 0 ? ` ${amount(order.paidCents, order.currency)} is then to be refunded.` : "";
    const detail = `It comes off the board and the takings.${paid}`;
    return confirmed({ title: `Cancel order ${order.number}?`, detail, no: "Keep it", yes: "Yes, cancel" });
  }
  if (order.status !== "accepted" || status === "accepted" || order.dueDate <= state.today) return true;
  const detail = `It is not due until ${day(order.dueDate)}.`;
  return confirmed({ title: `Start order ${order.number} today?`, detail, no: "Not yet", yes: "Start now" });
}

/** Sets the status, after asking where that is likely to be a mistake. */
export async function setStatus(order, status) {
  if (!(await isWanted(order, status))) return;
  const isUsual = isOpen(order) && [order.status, nextStatus[order.status], "cancelled"].includes(status);
  const changed = await send(order, status, !isUsual);
  $("#undo").hidden = status === order.status;
  bind($("#undo"), `Undo, order ${order.number}`, async () => {
    await send(changed, order.status, true);
    $("#undo").hidden = true;
  });
}
