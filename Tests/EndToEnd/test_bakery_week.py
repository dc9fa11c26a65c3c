"""A week of the example bakery, as its owner would run it from the terminal."""

import contextlib
import csv
import decimal
import io
import shlex

from cli_tools import Background, complaint, open_bakery, typed
from harness import PATIENCE

CUSTOMER = "--name 'Test Customer' --phone '07700 900123'"
ADDRESS = "--delivery --street '2 Example Street' --city Bristol --postcode 'bs3 1aa'"


def shows(text, *parts):
    assert [part for part in parts if part not in text] == [], text


def table(shop, line):
    return list(csv.DictReader(io.StringIO(typed(shop, line).lstrip("\ufeff"))))


def test_a_week(shop):
    open_bakery(shop, "2030-01-14 09:00")
    menu = typed(shop, "menu show")
    shows(menu, "Red Velvet £3.50 wheat, milk, egg", "15 Nov to 6 Jan", "Gold leaf", "10% off from 12")
    assert "Lemon" not in menu

    # Monday: a mixed box for pickup, and a wedding order with a deposit.
    box = "--item '6 vanilla' --item '6 red velvet + frosting' --pickup --due tuesday --slot 10:30 --allergies nuts"
    text = typed(shop, f"order place {box} {CUSTOMER}")
    shows(text, "Discount -£4.20", "Total £37.80", "Allergies nuts")
    assert "VAT" not in text
    shows(text, "Pickup on Tuesday 15 January 2030 at 10:30")
    wedding = "--item '48 vanilla + gold leaf' --item '1 Wedding tier @ £120' --due saturday --slot 12:00"
    text = typed(shop, f"order place {wedding} {ADDRESS} {CUSTOMER}")
    shows(text, "Delivery £4.50", "Total £277.50", "VAT 20% £0.75")
    shows(typed(shop, "order pay 2 100 --method transfer --reference deposit"), "The customer owes £177.50.")

    # Tuesday: the box is baked, marked as collected by mistake, and then paid for and collected.
    open_bakery(shop, "2030-01-15 08:00")
    shows(typed(shop, "kitchen sheet"), "Red Velvet 1 6 6 0", "Order 1 nuts")
    shows(typed(shop, "kitchen next"), "cupcake kitchen done 1\n")
    shows(typed(shop, "kitchen done 1"), "ready")
    typed(shop, "order update 1 delivered")
    shows(typed(shop, "order undo 1"), "Order 1 is ready again")
    shows(typed(shop, "order pay 1 --method card"), "£37.80", "Nothing is owed.")
    typed(shop, "order update 1 delivered")
    shows(typed(shop, "order receipt 1"), "Example Bakery", "Paid 2030-01-15 (card) -£37.80", "To pay £0.00")

    # Wednesday: the wedding order is changed twice, and two cakes of the box are refunded.
    open_bakery(shop, "2030-01-16 10:00")
    shows(typed(shop, "order amend 2 --add-item '12 oat flapjack'"), "1 Wedding tier", "Total £303.00")
    shows(typed(shop, "order amend 2 --slot 2pm --note 'Side door'"), "from 14:00", "Amended 2 times", "To pay £203.00")
    shows(typed(shop, "order history 2"), "paid £100.00 (transfer)", "amended: items", "2030-01-16 10:00")
    shows(typed(shop, "order refund 1 5.40 --method cash --as-discount"), "now costs £32.40", "Nothing is owed.")

    # Thursday: five tills want the last place in a slot, and someone walks in after the cutoff.
    open_bakery(shop, "2030-01-17 15:00")
    slot = shlex.split(f"order place --item '1 vanilla' --due friday --slot 9 {CUSTOMER}")
    for _ in range(3):
        typed(shop, shlex.join(slot))
    shows(typed(shop, "slots --due friday"), "09:00-09:30 1 free")
    with contextlib.ExitStack() as stack:
        tills = [stack.enter_context(Background(shop, *slot)) for _ in range(5)]
        assert sorted(till.wait(PATIENCE) for till in tills) == [0, 1, 1, 1, 1]
    assert sum("the next slot with room is 09:30" in till.err for till in tills) == 4
    shows(typed(shop, "slots --due friday"), "09:00-09:30 full")
    walk_in = "order place --item '2 chocolate' --due today --name 'Test Customer'"
    shows(complaint(shop, *shlex.split(walk_in)), "--due: ", "cutoff", "--phone: ")
    shows(typed(shop, f"{walk_in} --override"), "Placed order 7.", "Thursday 17 January 2030")
    typed(shop, "order pay 7 --method cash")
    typed(shop, "order update 7 delivered --override")

    # Saturday: the wedding order goes out, and the first customer asks to be forgotten.
    open_bakery(shop, "2030-01-19 09:00")
    shows(typed(shop, "deliveries"), "1 delivery", "Order 2, 14:00", "BS3 1AA", "07700 900123", "Collect £203.00")
    shows(typed(shop, "order list --unpaid --delivery"), "2030-01-19 14:00", "£303.00 £203.00")
    typed(shop, "order pay 2 --method card")
    typed(shop, "order erase 1")
    text = typed(shop, "order show 1")
    assert "(erased)" in text and "nuts" not in text and "07700" not in text

    # The month's end: the reports agree with the orders, to the penny.
    open_bakery(shop, "2030-02-01 09:00")
    orders = shop.orders()
    vat, _ = table(shop, "report --month last --per tax --csv")
    rates = [rate for order in orders for rate in order.get("rates", [])]
    assert decimal.Decimal(vat["amount"]) * 100 == sum(rate["taxCents"] for rate in rates) > 0
    days = table(shop, "report --month 2030-01 --by due --csv")
    assert [day["day"][-2:] for day in days] == ["15", "17", "18", "19"]
    assert sum(decimal.Decimal(day["revenue"]) for day in days) * 100 == sum(order["costCents"] for order in orders)
    shows(typed(shop, "report --month last --per method"), "card £240.80", "cash £1.10", "transfer £100.00")
    shows(typed(shop, "report --month last --per flavor"), "Custom 1 1 £120.00")
    assert table(shop, "report --month this --csv") == []
