// Changes an order's status, and offers to undo the last change.
import { path } from "../shared/api.js";
import { statusName } from "./counter-describe.js";
import { openDeposit } from "./counter-deposit.js";
import { asOwnChange } from "./counter-feed.js";
import { askForMoney } from "./counter-handover.js";
import { heldCents } from "./counter-money-form.js";
import { amount, request, state } from "./counter-shop.js";
import { isOpen } from "../shared/order-text.js";
import { $, bind, confirmed, count, day, sentence, toast } from "../shared/view.js";

export const nextStatus = { accepted: "preparing", preparing: "ready", ready: "delivered" };

/** Sends `from`, so that the daemon refuses if the order is no longer as the page showed it. */
async function sendStatus({ number, status: from }, change) {
  const reply = await asOwnChange(request("PUT", path`/api/orders/${number}/status`, { body: { ...change, from } }));
  if (reply.warnings) toast(reply.warnings.map((warning) => sentence(warning.message)).join(" "));
  return reply.order;
}

/** Any other step, such as one back or one that skips a status, needs an override. */
const isUsualStep = (order, status) =>
  isOpen(order) && [order.status, nextStatus[order.status], "cancelled"].includes(status);

/** Withdraws the offer to undo, once something else has happened that it would be taken to undo. */
export function forgetLastStep(text = "") {
  $("#last-step").textContent = text;
  $("#undo").hidden = true;
}

/** Sends a change for each order in turn. Returns the steps that were made, and tells of those that were refused. */
async function sendEach(changes) {
  const [steps, refusals] = [[], []];
  if (changes.length > 1) forgetLastStep(`Changing ${changes.length} orders…`);
  for (const [before, change] of changes) {
    await sendStatus(before, change).then(
      (after) => steps.push({ before, after }),
      (error) => refusals.push({ number: before.number, error }),
    );
  }
  if (changes.length > 1) forgetLastStep();
  if (refusals.length > 0) {
    const which = changes.length > 1 ? `Not changed: ${refusals.map(({ number }) => `#${number}`).join(", ")}. ` : "";
    toast(which + sentence(refusals[0].error.message));
  }
  return steps;
}

function showSteps(steps, remark = "") {
  const [{ after }] = steps;
  const statuses = new Set(steps.map((step) => statusName(step.after.status, step.after.handover)));
  const which = steps.length > 1 ? count(steps.length, "order") : `#${after.number}`;
  $("#last-step").textContent = `${remark}${which}: ${[...statuses].join(", ")}`;
  $("#last-step").classList.toggle("has-remark", remark !== "");
}

function offerUndo(steps, remark) {
  if (steps.length === 0) return;
  showSteps(steps, remark);
  $("#undo").hidden = steps.every(({ before, after }) => after.status === before.status);
  const which = steps.length > 1 ? count(steps.length, "order") : `order ${steps[0].before.number}`;
  bind($("#undo"), `Undo, ${which}`, async () => {
    // Reopening an order clears what the shop kept of it, so undoing that must keep it again.
    const back = ({ status, keptCents }) => ({ status, override: true, keepCents: keptCents });
    const undone = await sendEach(steps.map(({ before, after }) => [after, back(before)]));
    if (undone.length === 0) return;
    showSteps(undone);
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
  const verb = status === "delivered" ? "Hand over" : "Start";
  return confirmed({ title: `${verb} order ${order.number} today?`, detail, no: "Not yet", yes: `${verb} now` });
}

async function handOver(unpaid) {
  const outcome = await askForMoney(unpaid);
  if (!outcome) return;
  const { order, changeCents } = outcome;
  const remark = changeCents > 0 ? `Give ${amount(changeCents, order.currency)} change. ` : "";
  // The order's dialog may be covering the foot of the page.
  if (remark) toast(remark);
  const steps = await sendEach([[order, { status: "delivered", override: !isUsualStep(order, "delivered") }]]);
  // The money is in the till even if the handover was refused.
  if (steps.length === 0 && order !== unpaid) forgetLastStep(`${remark}#${order.number}: Paid`);
  offerUndo(steps, remark);
}

/** Sets the status, after asking where that is likely to be a mistake. */
export async function setStatus(order, status) {
  const override = !isUsualStep(order, status);
  const onDone = (after) => offerUndo([{ before: order, after }]);
  if (status === "cancelled" && heldCents(order) > 0) return openDeposit(order, { override, onDone });
  if (!(await isWanted(order, status))) return;
  if (status === "delivered" && order.balanceCents > 0) return handOver(order);
  onDone(await sendStatus(order, { status, override }));
}

/** Sets the status of each order without asking. One that is refused does not stop the others. */
export async function setStatusOfAll(orders, status) {
  offerUndo(await sendEach(orders.map((order) => [order, { status, override: !isUsualStep(order, status) }])));
}
