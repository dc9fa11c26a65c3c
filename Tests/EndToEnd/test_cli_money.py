"""Credits, voids and the books from the terminal, and a month that stays as it was closed."""

import csv
import decimal
import io
import shlex

import pytest
from cli_tools import Terminal, complaint, open_bakery, output, reply, typed

CUSTOMER = "--name 'Test Customer' --phone '07700 900123'"
MIXED = f"order place --item '5 Candles @ 3 tax standard' --item '6 oat flapjack' {CUSTOMER}"


@pytest.fixture
def bakery(shop):
    """The example bakery on 30 January, with a delivered order that was paid in cash: £15 at 20% and £15 at 0%."""
    open_bakery(shop, "2030-01-30 09:00")
    for line in [MIXED, "order pay 1 --method cash", "order update 1 delivered --override"]:
        typed(shop, line)
    return shop


def shows(text, *parts):
    assert [part for part in parts if part not in text] == [], text


def refused(shop, line, status=1):
    return complaint(shop, *shlex.split(line), status=status)


def column(rows, name):
    return sum(decimal.Decimal(row[name] or 0) for row in rows)


def test_a_closed_month_is_unchanged_by_the_next(bakery):
    typed(bakery, f"order place --item '20 oat flapjack' --due 2030-02-09 {CUSTOMER}")
    typed(bakery, "order pay 2 30 --method transfer")
    open_bakery(bakery, "2030-02-01 09:00")
    lines = [
        f"report --month 2030-01 {view} --by {by}"
        for view in ["--summary", "--entries --csv"]
        for by in ["placed", "paid"]
    ]
    filed = [typed(bakery, line) for line in lines]
    shows(filed[0], "Books from 2030-01-01 to 2030-01-31", "cash £30.00", "Total £60.00", "Owed to the shop £15.00")
    shows(filed[0], "VAT 20% £12.50 £2.50 £15.00", "0% £60.00 £0.00 £60.00", "Total £72.50 £2.50 £75.00")

    open_bakery(bakery, "2030-02-05 09:00")
    shows(typed(bakery, "order credit 1 --item '4 candles' --refund cash"), "now costs £18.00", "Nothing is owed.")
    shows(typed(bakery, "order void 1 1 --method '=card'"), "Payment voided 2030-02-05 (cash) £30.00")
    shows(typed(bakery, "order cancel 2 --keep £10"), "The shop owes £20.00.")
    shows(typed(bakery, "order list --overpaid"), "-£20.00")
    typed(bakery, "order refund 2 --method transfer")
    assert [typed(bakery, line) for line in lines] == filed

    shows(typed(bakery, "report --month this --summary"), "has not ended", "VAT 20% -£10.00 -£2.00 -£12.00")
    shows(typed(bakery, "report --month this --entries"), "1 credited -£12.00 -£2.00 -£12.00 cash")
    for basis in "placed", "paid":
        rows = list(csv.DictReader(io.StringIO(typed(bakery, f"report --entries --csv --by {basis}").lstrip("\ufeff"))))
        [total] = reply(bakery, "report", "--by", basis)["totals"]
        sums = [column(rows, name) * 100 for name in ["net", "tax", "gross", "amount"]]
        assert (
            sums
            == [total[name] for name in ["netCents", "taxCents", "revenueCents", "takenCents"]]
            == [2750, 50, 2800, 2800]
        )
        assert "'=card" in [row["method"] for row in rows]


def test_a_receipt_is_a_vat_invoice_for_what_the_order_costs_now(bakery):
    shows(
        typed(bakery, "order receipt 1"),
        "Tax number: GB 000 0000 00",
        "VAT 20% £12.50 £2.50 £15.00",
        "0% £15.00 £0.00 £15.00",
    )
    shows(typed(bakery, "order receipt 1"), "At 0%: Oat Flapjack", "At 20%: Candles")
    typed(bakery, "order credit 1 --item '6 #2' --reason stale")
    text = typed(bakery, "order receipt 1")
    shows(text, "Credited 2030-01-30 (6 Oat Flapjack) -£15.00", "To refund £15.00", "VAT 20% £12.50 £2.50 £15.00")
    assert "stale" not in text and "stale" in typed(bakery, "order show 1")
    shows(typed(bakery, "order history 1"), "credited £15.00", "cost: £30.00 → £15.00")


def test_a_statement_has_one_customers_unpaid_orders(bakery):
    for name, phone in [
        ("test customer", "+44 7700 900123"),
        ("Test Customer", "07700 900999"),
        ("Test Customers Ltd", "07700 900123"),
        ("Test Customer", "07700 900123"),
    ]:
        typed(bakery, f"order place --item '2 oat flapjack' --name '{name}' --phone '{phone}'")
    typed(bakery, "order pay 5 1 --method cash")
    assert [order["number"] for order in reply(bakery, "order", "statement", 1)["orders"]] == [2, 5]
    shows(typed(bakery, "order statement 1"), "Statement for Test Customer", "£5.00 £1.00 £4.00", "To pay: £9.00")


def test_each_mistake_in_a_credit_or_a_void_is_named(bakery):
    assert "either an AMOUNT" in refused(bakery, "order credit 1 5 --delivery", status=2)
    assert "#2 6 Oat Flapjack" in refused(bakery, "order credit 1 --item '1 scone'", status=2)
    assert "give its place" in refused(bakery, "order credit 1 --item '1 l'", status=2)
    shows(refused(bakery, "order credit 1 --item '7 flapjack' --delivery"), "--item '7 flapjack': ", "--delivery: ")
    assert "--keep: " in refused(bakery, "order cancel 1 --keep 31")
    typed(bakery, "order refund 1 5 --method cash")
    assert "2 (refunded £5.00, cash" in refused(bakery, "order void 1", status=2)
    assert "would be overpaid" in refused(bakery, "order refund 1 6 --method cash --as-discount")
    assert bakery.orders()[0]["creditedCents"] == 0


def test_a_terminal_shows_the_outcome_and_does_nothing_unless_told(bakery):
    with Terminal(bakery, "order", "credit", 1, "12") as terminal:
        terminal.wait_for("£18.00")
        terminal.answer("Record the credit?", "")
        assert terminal.finish() == 1
    with Terminal(bakery, "order", "refund", 1, "2.20", "--method", "cash") as terminal:
        terminal.answer("off the cost too", "y")
        assert terminal.finish() == 0
    assert bakery.orders()[0].items() >= {"creditedCents": 220, "balanceCents": 0}.items()


def test_a_refund_as_a_discount_is_one_credit_however_often_it_is_repeated(shop):
    shop.configure({"tax": {"default": "a", "classes": {"a": [{"name": "Tax", "percent": 10}]}}})
    shop.start().place()
    output(shop, "order", "pay", 1, "--method", "card")
    command = "order refund 1 11 --method =cash --as-discount --key k"
    assert "only a delivered one" in refused(shop, command)
    typed(shop, "order update 1 delivered --override")
    for _ in range(2):
        order = reply(shop, *command.split())["order"]
        assert (order["totalCents"], order["costCents"], order["balanceCents"]) == (4070, 2970, 0)
    assert "'=cash,USD,-11.00" in output(shop, "report", "--per", "method", "--csv")
