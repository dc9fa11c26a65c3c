"""Paying and refunding by card in a browser, against the stand-in."""

import pytest
from accessibility import serious_violations
from browser import PHONE, TABLETS
from cards import states
from editor import Editor
from harness import until
from people import sign_in_as

DETAILS = {"Name": "Test Customer", "Street": "1 Example Street", "City": "Springfield", "Postal": "01101"}


@pytest.fixture
def page(chromium, shop):
    chromium.origin = shop.start({"percent": 50}).web.url
    chromium.emulate(PHONE)
    yield chromium
    assert chromium.reset() == []


def test_from_the_basket_to_paid(page, shop):
    page.open("/").press("Add Vanilla")
    page.expect(".test-mode", "Test mode: card payments here move no real money.")
    page.type(DETAILS)
    page.expect("#payment p", "You pay $3.00 by card next, to confirm your order. The rest can be paid later.")
    page.press("Place order")
    page.expect("h1", "Pay to confirm your order")
    link = page.driver.current_url
    assert serious_violations(page) == []

    page.press("Pay the deposit of $3.00")
    page.press("Back to the shop")
    page.expect("#card-notes", "A card payment of $3.00 has been started, and has not arrived (a test).")
    assert page.driver.current_url == link and page.texts("h1") == ["Pay to confirm your order"]
    page.press("Pay the deposit of $3.00")
    page.press("Pay 3.00 USD")
    page.expect("h1", "Thank you for your order")
    page.expect("#card-notes", "You have paid $3.00 so far.")
    page.press("Pay the rest, $3.00")
    page.press("Pay 3.00 USD")
    page.expect("#card-notes", "Your order is paid in full.")
    assert page.texts("#pay") == [] and shop.takings() == {"stripe": 600}

    page.press("Change order")
    page.type({"Note": "Ring twice"})
    page.press("Save changes")
    shop.once({"number": 1}, lambda order: order.get("note") == "Ring twice")


def test_the_page_tells_when_stripe_fails_and_when_the_hold_has_ended(page, shop):
    unlucky, left = shop.place(), shop.place()
    shop.stripe.fault = lambda call: "500" if call == "create_session" else None
    page.open(f"/order#{unlucky['id']}").press("Pay all $48.00")
    page.expect("#pay .problem", "Cards cannot be taken just now; try again shortly, or ask the shop.")
    page.open("/order?back=2").expect("h1", "Back from paying")
    page.open(f"/order#{left['id']}").expect("h1", "Pay to confirm your order")
    shop.move_clock(31)
    page.expect("h1", "This order is cancelled")
    assert "It was not paid for in time" in page.texts("#order")[0] and page.texts("#pay") == []


def test_the_counter_shows_a_hold_gives_its_link_and_refunds_to_the_card(page, shop):
    order = shop.place()
    sign_in_as(page, shop.web, "Olive", "owner")
    page.emulate(TABLETS[0])
    page.open("/counter").expect("#board-view .marks .held", "Awaiting payment")
    assert not page.control("Not paid yet").is_enabled()
    page.press("Open #1")
    page.press("Link to pay")
    assert page.control("The customer can pay").get_property("value") == f"{shop.web.url}/order#{order['id']}"
    assert serious_violations(page) == []

    shop.pay(order)
    shop.stripe.refund_status = lambda: "pending"
    page.press("Refund")
    page.type({"Amount": "5"})
    page.expect("#outcome dd", "$48.00", "$5.00")
    page.press("Record refund")
    page.expect("#order-dialog .marks .credited", "Refunding $5.00")
    assert page.texts("#order-payments") == []
    shop.stripe.set_status(*until(lambda: list(shop.stripe.refunds.values())), "failed")
    shop.once(order, lambda order: states(order, "refund") == ["failed"])
    until(lambda: "to the card has failed" in page.texts("#order-dialog .bill")[0])
    page.press("Close")
    page.open("/counter#takings")
    until(lambda: len([line for line in page.texts("#corrections li") if "to the card" in line]) == 2)


def test_the_owner_sets_the_rule_in_the_editor(page, shop):
    sign_in_as(page, shop.web, "Olive", "owner")
    editor = Editor(page, shop.web)
    editor.open("deposits").type({"Deposit on orders from": "25"})
    assert editor.save() == ["Deposit on orders from: any size → $25.00"]
    assert editor.settings["shop"]["prepay"] == {"percent": 50, "fromCents": 2500}
    page.press("Ask for payment")
    editor.save()
    assert "prepay" not in editor.settings["shop"]
