"""The counter with no connection. Stopping the gateway cuts off the page and its service worker alike."""

import pytest
from accessibility import serious_violations
from harness import until
from people import PIN, sign_in_as

SUMMARY, NOTICES = "#offline p", "#offline li span"
OFFLINE = "No connection. You can move today’s orders on, but money waits."
BILLS_KEPT = """
    const {orders = {}} = JSON.parse(localStorage["staff.counterCopy"] ?? "{}");
    return Object.values(orders).filter((reply) => reply.bill).length;
"""
IS_PAGE_KEPT = """
    const done = arguments[0];
    navigator.serviceWorker.ready.then(() => caches.match("/counter")).then((copy) => done(Boolean(copy)));
"""


@pytest.fixture
def device(counter, page, web):
    """Ana has the board open, with three orders for today and one for tomorrow. Then the connection goes."""
    for name in ["First", "Second", "Third"]:
        counter.place(name=f"{name} Customer")
    counter.place(days=1, name="Tomorrow’s Customer")
    device = sign_in_as(page, web, "Ana", "counter")
    page.open("/counter").expect(".live", "Live")
    until(lambda: page.run(BILLS_KEPT) == 3 and page.driver.execute_async_script(IS_PAGE_KEPT))
    assert web.stop() == 0
    page.expect(SUMMARY, f"{OFFLINE} Taps are sent when it is back.")
    return device


def steps(daemon, number):
    events = daemon.ok("order.history", order=number)["events"]
    return [(event.get("status"), event["by"]) for event in events if event["event"] == "order.updated"]


def test_orders_open_and_move_on_through_a_reload_and_the_taps_are_sent_when_it_is_back(counter, device, web, daemon):
    page = counter.page
    counter.settled("Start baking, order 1").click()
    page.control("Mark ready, order 1")
    page.driver.refresh()
    counter.settled("Mark ready, order 1").click()
    counter.settled("Start baking, order 2").click()
    page.press("Undo, order 2")
    page.expect(SUMMARY, f"{OFFLINE} 4 taps are waiting.")
    page.press("Open #3")
    until(lambda: "£18.00" in "".join(page.texts("#order-dialog")))
    page.focus.send_keys("\ue00c")  # Escape

    counter.settled("Mark collected, order 1").click()
    page.press("Card")
    page.expect(":modal .problem", "There is no connection, and this needs one; try again when it is back.")
    assert "Tomorrow" not in page.run("return JSON.stringify(localStorage)")

    web.start()
    until(lambda: "No connection" not in "".join(page.texts(SUMMARY)))
    assert steps(daemon, 1) == [("preparing", "Ana"), ("ready", "Ana")]
    assert steps(daemon, 2) == [("preparing", "Ana"), ("accepted", "Ana")]
    assert page.texts(NOTICES) == [] and counter.order(1)["paidCents"] == 0
    page.press("Card")
    until(lambda: counter.order(1)["status"] == "delivered")
    assert [payment["cents"] for payment in counter.order(1)["payments"]] == [1800]


def test_a_tap_that_no_longer_applies_is_shown_and_another_day_does_not_look_empty(counter, device, web):
    page = counter.page
    for number in [1, 2, 3]:
        counter.settled(f"Start baking, order {number}").click()
    page.expect(SUMMARY, f"{OFFLINE} 3 taps are waiting.")
    page.press("Next day")
    page.expect("#view-problem", "There is no connection, and this needs one; try again when it is back.")
    counter.set_status(1, "cancelled")
    counter.set_status(2, "preparing")
    counter.amend(3, allergies="nuts")
    web.start()
    page.expect(
        NOTICES,
        "#1: “Baking” no longer applied, since the order was “Cancelled”.",
        "#3: “Baking” was sent, but the order had been changed meanwhile. Check it.",
    )
    assert [counter.order(number)["status"] for number in [1, 2, 3]] == ["cancelled", "preparing", "preparing"]
    page.control("Open #4")
    assert serious_violations(page) == []
    page.press("Dismiss, order 1")
    page.driver.refresh()
    page.expect(NOTICES, "#3: “Baking” was sent, but the order had been changed meanwhile. Check it.")


def test_a_tap_is_sent_only_under_the_name_of_whoever_made_it(counter, device, web, daemon):
    page = counter.page
    counter.settled("Start baking, order 1").click()
    page.expect(SUMMARY, f"{OFFLINE} 1 tap is waiting.")
    page.driver.get("about:blank")
    web.start()
    sign_in_as(page, web, "Ben", "counter")
    page.open("/counter").expect(NOTICES, "#1: “Baking” by Ana was not sent. It waits until Ana signs in here again.")
    counter.settled("Start baking, order 2").click()
    until(lambda: steps(daemon, 2) == [("preparing", "Ben")])
    assert steps(daemon, 1) == []

    page.press("Ben")
    page.press("Ana")
    page.type({"PIN": PIN})
    until(lambda: steps(daemon, 1) == [("preparing", "Ana")])


def test_an_open_page_sends_no_tap_once_its_cookie_is_anothers(counter, device, web, daemon):
    page = counter.page
    counter.settled("Start baking, order 1").click()
    page.expect(SUMMARY, f"{OFFLINE} 1 tap is waiting.")
    daemon.ok("staff.put", name="Ben", role="counter", pin=PIN)
    secret = daemon.ok("sessions.open", deviceSecret=device.cookies["cupcake_device"], name="Ben", pin=PIN)["secret"]
    page.devtools("Network.setCookie", name="cupcake_staff", value=secret, url=page.origin, path="/", httpOnly=True)
    web.start()
    page.expect("#person", "Ben")
    page.expect(NOTICES, "#1: “Baking” by Ana was not sent. It waits until Ana signs in here again.")
    assert steps(daemon, 1) == []


def test_signing_out_offline_asks_about_taps_clears_the_copy_and_ends_the_session_later(counter, device, web):
    page = counter.page
    counter.settled("Start baking, order 1").click()
    page.expect(SUMMARY, f"{OFFLINE} 1 tap is waiting.")
    page.press("Ana")
    page.control("Try again")
    page.press("Sign out")
    page.expect("#question h2", "1 tap has not been sent")
    page.press("Sign out anyway")
    until(lambda: page.texts("#connection") and "Customer" not in page.run("return JSON.stringify(localStorage)"))
    assert "First Customer" not in page.driver.page_source
    web.start()
    page.expect(".staff-dialog h2", "Who is working?")
    assert device.ask("GET", "/api/orders").status == 401 and counter.order(1)["status"] == "accepted"
