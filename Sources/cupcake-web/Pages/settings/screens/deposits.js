// What customers must pay before an order is confirmed.
import { get, set, state } from "../draft.js";
import { card, make, remark } from "../elements.js";
import { field } from "../fields.js";
import * as kinds from "../kinds.js";

const rule = ["shop", "prepay"];
const usualRule = { percent: 50, holdMinutes: 30 };

const ruleSwitch = () =>
  field(rule, {
    label: "Ask for payment with the order",
    redraws: true,
    kind: {
      isSwitch: true,
      control: () =>
        kinds.tickBox("", Boolean(get(rule)), (isOn) => set(rule, isOn ? { ...usualRule } : undefined), {
          role: "switch",
          name: "prepay",
        }),
    },
  });

/** @type {import("../definitions.js").Screen} */
export const deposits = {
  id: "deposits",
  title: "Deposits",
  settings: {
    "shop.prepay.percent": {
      label: "Deposit",
      kind: kinds.number("%"),
      required: true,
      unset: "None",
      hint: "100 asks for the whole price.",
    },
    "shop.prepay.fromCents": { label: "Deposit on orders from", kind: kinds.price, unset: "Any size" },
    "shop.prepay.holdMinutes": {
      label: "Time to pay the deposit",
      kind: kinds.number("minutes"),
      unset: "30 minutes",
      hint: "The order keeps its place for this long, and is then cancelled.",
    },
  },
  draw: () => [
    !state.shop.cards &&
      make(
        "p",
        { class: "caution" },
        "Cards are not being taken online, so orders are confirmed without payment. Ask your administrator.",
      ),
    card(
      "",
      remark("A customer’s order is not confirmed or baked until its deposit is paid. Staff’s orders never wait."),
      ruleSwitch(),
      ...(get(rule) ? ["percent", "fromCents", "holdMinutes"] : []).map((key) => field([...rule, key])),
    ),
  ],
};
