"""The API's routes for credits, voids, deposits and the books."""

import csv

import pytest
from gateway import STAFF


@pytest.fixture
def order(daemon):
    """An order of $37 that was paid in cash and delivered."""
    daemon.place()
    daemon.ok("order.pay", order=1, cents=3700, method="cash")
    return daemon.ok("order.update", order=1, status="delivered", override=True)["order"]


@pytest.mark.parametrize(
    "route, body, cost, balance",
    [
        ("credits", {"cents": 700, "refundMethod": "cash"}, 3000, 0),
        ("credits", {"cents": 700}, 3000, -700),
        ("refunds", {"cents": 700, "method": "cash"}, 3700, 700),
        ("voids", {"payment": 0}, 3700, 3700),
        ("voids", {"payment": 0, "method": "card"}, 3700, 0),
    ],
)
def test_a_change_does_what_its_preview_showed_once_and_only_for_staff(web, daemon, order, route, body, cost, balance):
    target, headers = f"/api/orders/{order['id']}/{route}", STAFF | {"Idempotency-Key": "k"}
    assert web.ask("POST", target, body).refusal == (401, "forbidden")
    assert web.ask("POST", target, body | {"preview": True}, headers).faults == {"preview": "unknown_field"}
    shown = web.ask("POST", target + "?preview=true", body, headers).json["order"]
    assert (shown["costCents"], shown["balanceCents"]) == (cost, balance)
    assert daemon.orders() == [order]
    replies = [web.ask("POST", target, body, headers).json for _ in range(2)]
    assert [(reply["order"], reply.get("duplicate", False)) for reply in replies] == [(shown, False), (shown, True)]
    assert len(web.get("/api/orders?overpaid=true", STAFF).json["orders"]) == (balance < 0)
    assert len(web.get("/api/orders/1/history", STAFF).json["events"]) == 4


def test_a_bad_credit_has_every_fault_named(web, daemon, order):
    body = {"items": [{"index": 0, "quantity": 13}, {"index": 1, "quantity": 1}], "delivery": True}
    faults = web.ask("POST", "/api/orders/1/credits", body, STAFF).faults
    assert list(faults) == ["items[0].quantity", "items[1].index", "delivery"]
    assert daemon.orders() == [order]


def test_only_staff_keep_a_deposit_or_read_a_credits_reason(web, daemon, order):
    daemon.ok("order.credit", order=1, cents=100, reason="Grumbled")
    assert "Grumbled" in web.get("/api/orders/1", STAFF).text
    assert "Grumbled" not in web.get(f"/api/orders/{order['id']}").text
    target, body = f"/api/orders/{daemon.place()['id']}/status", {"status": "cancelled", "keepCents": 500}
    assert web.ask("PUT", target, body).refusal == (401, "forbidden")
    assert web.ask("PUT", target + "?preview=true", body, STAFF).json["cost"] == "$5.00"
    assert daemon.orders()[1]["status"] == "accepted"


def test_the_csv_has_every_page_of_entries_and_sums_to_the_report(web, daemon, order):
    for _ in range(1001):
        daemon.place()
    daemon.ok("order.credit", order=1, cents=700, refundMethod="cash")
    for basis, count in [("placed", 1005), ("paid", 4)]:
        text = web.get(f"/api/report/entries.csv?by={basis}", STAFF).text
        rows = list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))
        cents = [sum(int(row[name].replace(".", "") or 0) for row in rows) for name in ["gross", "amount"]]
        [total] = web.get(f"/api/report?by={basis}", STAFF).json["totals"]
        assert (len(rows), cents) == (count, [total["revenueCents"], total["takenCents"]])
    assert list(web.get("/api/report/entries.csv?by=due", STAFF).faults) == ["by"]
    [entry] = web.get("/api/report/entries?kinds=credited", STAFF).json["entries"]
    assert (entry["revenueCents"], entry["payments"]) == (-700, [{"method": "cash", "cents": -700}])
    assert web.get("/api/orders/1/statement", STAFF).refusal == (422, "invalid")


def test_an_erased_order_has_no_statement(web, daemon, order):
    assert web.get("/api/orders/1/statement", STAFF).json["rows"] == []
    daemon.ok("order.erase", order=1)
    assert web.get("/api/orders/1/statement", STAFF).refusal == (409, "conflict")
