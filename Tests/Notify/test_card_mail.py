"""The mail about an order that must be prepaid. The tests tell the daemon what a gateway would."""

import pathlib

import pytest
from harness import ORDER
from test_mail import CUSTOMER, STAFF, states, text

TERMS = {"live": True, "leastCents": {"USD": 50}, "mostCents": 99_999_999}


def work(daemon, **arguments):
    return daemon.ok("cards.work", gateway="test", terms=TERMS, limit=1, **arguments)


@pytest.fixture
def waiting(idle, mail):
    """An order of $37.00 that awaits half of that."""
    idle.daemon.configure({"shop": {"prepay": {"percent": 50}}})
    daemon = idle.daemon.start()
    idle.configure(email=mail.settings(staff=STAFF)).start()
    work(daemon)
    order = daemon.ok("order.place", order=ORDER | {"email": CUSTOMER}, onBehalfOf="visitor")["order"]
    idle.catch_up()
    return order


def test_an_order_is_confirmed_only_once_it_is_paid_and_a_failed_refund_is_told(idle, mail, waiting):
    assert states(mail) == ["is waiting for payment"] and mail.to(STAFF) == []
    request = text(mail.to(CUSTOMER)[0])
    assert "holding it for 30 minutes, and will confirm it once you have paid $18.50" in request
    assert "Pay by card" in request and f"https://shop.example.com/order#{waiting['id']}" in request

    daemon = idle.daemon
    opened = daemon.ok("cards.checkout", order=1, live=True, returnUrl="http://127.0.0.1/")
    paid = opened["payment"] | {"state": "succeeded", "stripeId": "cs_1", "paymentId": "pi_1"}
    daemon.ok("cards.record", origin=opened["origin"], transfer=paid)
    daemon.ok("order.refund", order=1, cents=100, method="stripe")
    [refund] = work(daemon)["transfers"]
    for state in ["succeeded", "failed"]:
        daemon.ok("cards.record", origin=opened["origin"], transfer=refund | {"state": state, "stripeId": "re_1"})
    idle.catch_up()
    assert states(mail)[1:] == ["is confirmed", "has a refund", "has news of a card payment"]
    assert "your payment of $18.50" in text(mail.to(CUSTOMER)[1])
    assert "did not reach your card" in text(mail.to(CUSTOMER)[3])
    ticket, warning = mail.to(STAFF)
    assert ticket["Subject"].startswith("New order 1") and "$1.00 to the card has failed" in text(warning)


def test_staff_hear_nothing_of_an_order_that_is_changed_and_cancelled_unpaid(idle, mail, waiting):
    idle.daemon.ok("order.amend", order=waiting["id"], revision=1, changes={"quantity": 6}, onBehalfOf="visitor")
    idle.catch_up()
    idle.daemon.ok("order.update", order=waiting["id"], status="cancelled", onBehalfOf="visitor")
    idle.catch_up()
    assert states(mail) == ["is waiting for payment"] * 2 + ["is cancelled"] and mail.to(STAFF) == []


def test_the_customer_alone_is_told_when_the_hold_has_ended(idle, mail, waiting):
    daemon = idle.daemon
    [library] = pathlib.Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
    daemon.stop()
    daemon.start(LD_PRELOAD=str(library), FAKETIME="+31m", FAKETIME_DONT_FAKE_MONOTONIC="1")
    work(daemon, swept=work(daemon)["sweep"]["until"])
    idle.catch_up()
    assert states(mail) == ["is waiting for payment", "is cancelled"] and mail.to(STAFF) == []
    assert "was not paid for in time" in text(mail.to(CUSTOMER)[1])
