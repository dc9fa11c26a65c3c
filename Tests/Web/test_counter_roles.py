"""What the counter's page offers to each role."""

from harness import until
from people import PIN, add_person

TOP = ".counter-top :is(nav a, #walk-in, #new-order), #owner-links a"
ACTIONS = "#order-dialog :is(.dialog-bottom, #order-payments) button"
VIEWS = ["Board", "Week", "Bake sheet", "Deliveries", "Search"]
SELLING = ["Walk-in", "New order"]
FOR_OWNERS = [*VIEWS, "Takings", *SELLING, "Prices", "Close a day", "Pause orders", "Settings"]
CHANGES = ["Change method", "Void", "Order again", "Cancel order", "Amend", "Refund", "Take payment", "Hand over"]


def test_each_role_is_offered_only_what_it_may_do_or_have_approved(counter, daemon):
    counter.place()
    daemon.ok("order.pay", order=1, cents=500, method="cash")
    for name, role, view, top, actions in [
        ("Olive", "owner", "board", FOR_OWNERS, CHANGES),
        ("Cal", "counter", "takings", [*VIEWS, *SELLING], CHANGES),
        ("Kit", "kitchen", "walk-in", VIEWS, ["Hand over"]),
    ]:
        page = counter.open_as(name, role, view)
        page.expect(TOP, *top)
        page.press("Open #1")
        page.expect(ACTIONS, *actions)
        assert ("Cancelled" in page.control("Status").text) == (role != "kitchen")
    page.press("Hand over")
    page.expect("#handover-dialog button", "Back", "Hand over unpaid")


def test_the_history_names_who_acted_and_who_approved(counter, web, daemon):
    add_person(web, "Olive", "owner")
    counter.place()
    daemon.ok("order.pay", order=1, cents=500, method="cash")
    page = counter.open_as("Cal", "counter")
    page.press("Open #1")
    page.press("Refund")
    page.type({"PIN": PIN})
    until(lambda: len(page.texts(":modal")) == 2)
    page.type({"Amount": "2"})
    page.expect("#outcome dd", "£18.00", "£15.00")
    page.press("Record refund")
    history = ["Placed, with an override", "Paid a deposit of £5.00 by cash", "Refunded £2.00 by cash"]
    page.expect("#history [data-slot=what]", *history)
    assert page.texts("#history [data-slot=whenAndWho]")[-1].endswith(" · Cal, approved by Olive")

    # Keeping none of the deposit needs no owner.
    page.press("Cancel order")
    page.type({"What the shop keeps": "Nothing"})
    page.expect("#outcome dd", "£0.00", "£3.00")
    page.press("Yes, cancel")
    until(lambda: counter.statuses() == ["cancelled"])
