"""Payments, refunds, voids and deposits at the counter, and what the customer then sees."""

import pytest
from accessibility import serious_violations
from counter import DELIVERY, LOSE_ONE_REPLY, settings
from harness import until

HISTORY = "#history [data-slot=what]"
VALUES = "#history [data-slot=values]"
OUTCOME = "#outcome dl div"
FAULT = "#money-form .fault:not(:empty)"
PROBLEM = "#money-form .problem"
MIXED = [{"flavor": "Vanilla", "quantity": 5}, {"flavor": "Oat Flapjack", "quantity": 6}]


def open_order(counter, number=1):
    page = counter.open("search")
    page.type({"Find": f"#{number}"})
    page.press(f"Open #{number}")
    return page


def confirm(page, button, *outcome):
    """Waits for the figures that the form shows beforehand, and then for it to close."""
    page.expect(OUTCOME, *outcome)
    page.press(button)
    page.expect("#money-title")


def credit(off, back, cost):
    rest = [f"The order then costs {cost}", "The customer then owes £0.00"]
    return f"Comes off the order {off}", f"Give back by card {back}", *rest


def totals(counter):
    [total] = counter.daemon.ok("report.get")["totals"]
    return total


def test_refunded_items_come_off_with_their_own_tax(counter):
    order = counter.sell(items=MIXED)
    page = open_order(counter)
    page.press("Refund")
    page.press("Record refund")
    page.expect(PROBLEM, "Say how many of an item come off.")
    page.type({"Oat Flapjack": "7\n"})
    page.expect(FAULT, "Oat Flapjack: is more than the 6 that can be credited.")
    counter.assert_fits_and_is_accessible(FAULT)
    page.type({"Oat Flapjack": "6", "Reason": "Burnt <b>"})
    page.expect(OUTCOME, *credit("£15.00", "£15.00", "£15.00"))
    assert counter.order(1)["creditedCents"] == 0
    confirm(page, "Record refund", *credit("£15.00", "£15.00", "£15.00"))
    until(lambda: page.texts(HISTORY)[-1] == "Credited £15.00, and refunded £15.00 by card")
    assert page.texts(VALUES)[-1] == "Cost: £30.00 → £15.00 Reason: Burnt <b>"
    assert (totals(counter)["taxCents"], totals(counter)["takenCents"]) == (250, 1500)
    page.press("Refund")
    page.expect("#credit-items label", "Vanilla up to 5")
    page.press("Back")

    page.run("window.print = () => {}")
    page.press("Print receipt")
    invoice = ["Tax number: GB 000 0000 00", "The order now costs £15.00.", "VAT 20% £12.50 £2.50 £15.00"]
    counter.assert_prints(invoice, ["Burnt"])

    page.clear_storage()
    page.open(f"/order#{order['id']}").expect("#balance", "To pay £0.00")
    page.expect("[data-slot=taxNumber]", invoice[0])
    page.expect(".cost-now :is(p, tbody tr)", *invoice[1:])
    assert [row.split()[0] for row in page.texts("#payments dt")] == ["Credited", "Paid", "Refunded"]
    assert serious_violations(page) == []


def test_a_delivery_that_is_refunded_in_full_leaves_nothing_owed_or_taken(counter):
    counter.sell(**DELIVERY)
    page = open_order(counter)
    page.press("Refund")
    page.type({"Vanilla": "6"})
    page.press("Delivery fee")
    confirm(page, "Record refund", *credit("£21.00", "£21.00", "£0.00"))
    page.expect("#refund, #pay, #amend")
    assert counter.order(1)["balanceCents"] == 0
    assert counter.daemon.ok("report.get")["payments"] == []


@pytest.mark.parametrize("is_included, rest", [(True, "£16.80"), (False, "£20.40")])
def test_an_amount_comes_off_exactly_and_once_although_its_reply_is_lost(counter, is_included, rest):
    bakery = settings()
    bakery["tax"]["included"] = is_included
    counter.configure(bakery)
    counter.sell()
    page = open_order(counter)
    page.press("Refund")
    page.type({"What to refund": "An amount off the order"})
    assert page.control("Amount").get_property("value") == ""
    page.type({"Amount": "£1.20"})
    page.expect(OUTCOME, *credit("£1.20", "£1.20", rest))
    page.run(LOSE_ONE_REPLY)
    page.press("Record refund")
    page.expect(PROBLEM, "The shop does not answer; try again in a moment.")
    page.press("Record refund")
    page.expect("#money-title")
    assert (counter.order(1)["creditedCents"], counter.order(1)["balanceCents"]) == (120, 0)


def test_nothing_is_recorded_at_figures_that_were_not_shown(counter, daemon):
    counter.sell()
    page = open_order(counter)
    page.press("Refund")
    page.type({"Vanilla": "1"})
    page.expect(OUTCOME, *credit("£3.00", "£3.00", "£15.00"))
    daemon.ok("order.refund", order=1, cents=500, method="cash")
    page.press("Record refund")
    page.expect(PROBLEM, "Nothing is recorded yet. Check the figures, and tap Record refund again.")
    assert counter.order(1)["creditedCents"] == 0
    rest = ["The order then costs £15.00", "The customer then owes £2.00"]
    confirm(page, "Record refund", "Comes off the order £3.00", "Give back £0.00", *rest)
    assert (counter.order(1)["creditedCents"], counter.order(1)["paidCents"]) == (300, 1300)


def test_an_unpaid_order_is_credited_without_a_refund(counter):
    counter.place(), counter.set_status(1, "delivered")
    page = open_order(counter)
    page.press("Credit")
    page.type({"Vanilla": "2"})
    rest = ["The order then costs £12.00", "The customer then owes £12.00"]
    confirm(page, "Record credit", "Comes off the order £6.00", "Give back £0.00", *rest)
    assert "payments" not in counter.order(1)


def test_cash_that_was_really_card_is_corrected_and_the_order_keeps_its_cost(counter):
    counter.sell(method="cash")
    page = open_order(counter)
    page.press("Change method: payment of £18.00 by cash")
    page.press("Change method")
    page.expect(FAULT, "Method must be chosen.")
    page.type({"Method": "Card"})
    confirm(page, "Change method", "The order then costs £18.00", "The customer then owes £0.00")
    page.expect("#order-payments [data-slot=what]", "Payment of £18.00 by card")
    assert (totals(counter)["methods"], totals(counter)["revenueCents"]) == ([{"method": "card", "cents": 1800}], 1800)
    counter.assert_fits_and_is_accessible("#order-payments")

    page.press("Void: payment")
    confirm(page, "Void payment", "The order then costs £18.00", "The customer then owes £18.00")
    page.expect("#order-payments")
    assert page.texts(HISTORY)[3:] == [
        "Changed a payment of £18.00 by cash to card",
        "Voided a payment of £18.00 by card",
    ]


def test_part_of_a_deposit_is_kept_and_the_rest_is_refunded(counter, daemon):
    order = counter.place(items=[{"flavor": "Pistachio", "quantity": 10}])
    daemon.ok("order.pay", order=1, cents=3000, method="card")
    page = open_order(counter)
    page.press("Cancel order")
    page.press("Yes, cancel")
    page.expect(FAULT, "What the shop keeps must be chosen.")
    page.type({"What the shop keeps": "All £30.00"})
    page.expect(OUTCOME, "The order then costs £30.00", "The customer then owes £0.00")
    page.type({"What the shop keeps": "Another amount", "Amount": "41\n"})
    page.expect(FAULT, "Amount: is more than the order's total of £40.00.")
    assert counter.order(1)["status"] == "accepted"
    page.type({"Amount": "12"})
    counter.assert_fits_and_is_accessible(OUTCOME)
    confirm(page, "Yes, cancel", "The order then costs £12.00", "The shop then owes £18.00")
    page.press("Change what is kept")
    page.type({"What the shop keeps": "Another amount", "Amount": "10"})
    confirm(page, "Save", "The order then costs £10.00", "The shop then owes £20.00")
    page.expect("#order-dialog .marks span", "Cancelled", "Kept £10.00", "Refund £20.00")
    page.press("Refund")
    confirm(page, "Record refund", "The order then costs £10.00", "The customer then owes £0.00")
    assert [totals(counter)[name] for name in ["takenCents", "revenueCents", "owedByShopCents"]] == [1000, 1000, 0]

    page.expect("#order-dialog .marks span", "Cancelled", "Kept £10.00", "Paid")
    page.type({"Status": "To bake"})
    page.expect("#order-dialog .marks span", "To bake", "Deposit £10.00", "To pay £30.00")
    page.press("Close")
    page.press("Undo")
    until(lambda: counter.order(1).get("keptCents") == 1000)

    page.clear_storage()
    page.open(f"/order#{order['id']}").expect("#balance", "To pay £0.00")
    page.expect("[data-slot=explanation]", "There is nothing to collect. The charge for cancelling is £10.00.")
    page.expect(".cost-now :is(p, tbody tr)", "The order now costs £10.00.", "VAT 20% £8.33 £1.67 £10.00")
    daemon.ok("order.update", order=1, status="cancelled", keepCents=400)
    page.run("document.dispatchEvent(new Event('visibilitychange'))")
    page.expect("#balance", "To refund £6.00")


def test_a_refund_on_an_open_order_starts_empty_and_says_that_the_money_is_owed_again(counter, daemon):
    counter.place()
    page = open_order(counter)
    page.press("Take payment")
    page.type({"Amount": "99\n"})
    until(lambda: page.texts(FAULT))
    page.type({"Method": "Card", "Amount": "18\n"})
    page.expect("#money-title")
    page.press("Refund")
    page.press("Record refund")
    page.expect(FAULT, "Amount must be an amount such as 12.00.")
    page.type({"Amount": "3"})
    confirm(page, "Record refund", "The order then costs £18.00", "The customer then owes £3.00")
    counter.amend(1, items=[{"flavor": "Vanilla", "quantity": 5}], slot="15:00", note="Private")
    page.expect(VALUES, "Items: 6 Vanilla → 5 Vanilla Slot: 10:00 → 15:00 Total: £18.00 → £15.00")


READ_AMOUNTS = """
    const [texts, done] = arguments;
    import("/counter/counter-shop.js").then(({ amount, parseAmount, state: { menu: { currency } } }) => {
        const read = (text) => { try { return parseAmount(text, currency, "cents"); } catch { return null; } };
        done([texts.map(read), amount(123456, currency)]);
    });
"""


def test_amounts_are_read_as_they_are_shown_or_typed_and_never_guessed(counter):
    pounds = {"£1,513.95": 151395, " £ 12,5 ": 1250, "1,200": 120000, "12 gbp": 1200, ".5": 50, "１２": 1200}
    refused = ["$12", "-£12", "1.200", "1,20,0", "0,125", "1.200,50", "£", "1e3", "1 2"]
    for currency, shown, amounts in [
        ("GBP", "£1234.56", pounds | dict.fromkeys(refused)),
        ("KWD", "123.456 KWD", {"1,200": None, "1,200.5": 1200500, "1,2": 1200}),
        ("JPY", "¥123456", {"¥1,200": 1200, "1.5": None}),
        ("CHF", "1234.56 CHF", {"CHF 20": 2000}),
    ]:
        counter.configure({"menu": {"currency": currency}})
        counter.page.open("/missing")
        amounts[shown] = 123456
        values, text = counter.open().driver.execute_async_script(READ_AMOUNTS, list(amounts))
        assert (dict(zip(amounts, values, strict=True)), text) == (amounts, shown)


def test_a_customers_unpaid_orders_print_as_one_statement(counter, daemon):
    counter.place(), counter.place(days=1, items=MIXED), counter.sell(), counter.place(phone="0117 496 0999")
    daemon.ok("order.pay", order=2, cents=1000, method="cash")
    page = open_order(counter)
    page.run("window.printed = 0; window.print = () => printed++")
    page.press("Print statement")
    until(lambda: page.run("return printed"))
    wanted = ["Statement for Test Customer", "Order 1", "Order 2", "£30.00 £10.00 £20.00", "To pay £38.00"]
    counter.assert_prints(wanted, ["Order 3", "Order 4"])


def test_a_receipt_says_which_item_bears_which_rate(page, counter):
    order = counter.place(items=MIXED)
    page.open(f"/order#{order['id']}").expect("[data-slot=taxLegend]", "At 0%: Oat Flapjack. At 20%: Vanilla.")
