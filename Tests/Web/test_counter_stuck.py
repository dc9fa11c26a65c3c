from accessibility import serious_violations
from gateway import MARKUP
from harness import until

WHAT = "#stuck [data-slot=what]"
CONFIRMATION = "Email to the customer (Placed, with an override)"


def test_an_order_shows_its_stuck_mail_and_staff_send_it_again_or_dismiss_it(counter):
    daemon = counter.daemon
    counter.place(), counter.place()
    first, _ = (event["cursor"] for event in daemon.ok("events.read", consumer="notify-email")["events"])
    daemon.ok("events.putAside", consumer="notify-email", event=first, reason=f"no {MARKUP}", giveUpSeconds=0)
    page = counter.open("search")
    page.type({"Find": "#1"})
    page.press("Open #1")
    page.expect(WHAT, f"{CONFIRMATION} was not sent.")
    page.expect("#stuck [data-slot=why]", f"No {MARKUP}.")
    assert serious_violations(page) == []

    page.press(f"Send again: {CONFIRMATION}")
    page.expect(WHAT, f"{CONFIRMATION} is stuck.")
    assert daemon.ok("events.stuck")["stuck"][0]["retryAt"]
    daemon.ok("events.ack", consumer="notify-email", event=first)
    page.expect(WHAT)

    daemon.ok("order.pay", order=1, cents=100, method="cash")
    *_, paid = daemon.ok("events.read", consumer="notify-books")["events"]
    daemon.ok("events.putAside", consumer="notify-books", event=paid["cursor"], reason="it is down", inOrder=True)
    page.press("Dismiss: Message to notify-books (Paid £1.00 by cash)")
    page.press("Yes, dismiss")
    until(lambda: daemon.ok("status")["health"] == "ok")
    page.expect(WHAT)
