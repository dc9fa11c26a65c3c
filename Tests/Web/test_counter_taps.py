"""How many taps the counter's commonest jobs take on a tablet, each counted from the board."""

import pytest
from browser import FIND_CONTROL
from counter import DELIVERY, LOSE_ONE_REPLY, with_products
from harness import until

NEXT_STEPS = {"accepted": "Start baking", "preparing": "Mark ready", "ready": "Mark collected"}
FIND_LIVE_CONTROL = f"""
    const control = (() => {{ {FIND_CONTROL} }})();
    return control?.matches(":disabled, [aria-disabled]") ? null : control;
"""
HOLD_LINGERING = """
    const [set, clear] = [setTimeout, clearTimeout];
    let lastID = 0;
    window.held = new Map();
    window.setTimeout = (action, ms) => (ms === 5000 ? held.set(--lastID, action) && lastID : set(action, ms));
    window.clearTimeout = (id) => held.delete(id) || clear(id);
"""
IS_UNDER_A_FINGER = """
    const box = arguments[0].getBoundingClientRect();
    return arguments[0].contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
"""


class Hand:
    """Counts taps, and never scrolls. Typing in a field is one tap, and picking from a menu is two."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def reach(self, name, taps):
        self.taps += taps
        control = until(lambda: self.page.run(FIND_LIVE_CONTROL, name))
        assert self.page.run(IS_UNDER_A_FINGER, control), f"{name} is out of sight"
        return control

    def tap(self, *names):
        for name in names:
            self.reach(name, 1).click()
        return self

    def type(self, name, text):
        control = self.reach(name, 2 if self.page.control(name).tag_name == "select" else 1)
        self.page.enter(control, text)
        return self


def payments(order):
    return [(payment["method"], payment["cents"]) for payment in order.get("payments", [])]


@pytest.mark.parametrize(
    "taps, change, cents",
    [
        (["Chocolate", "£10.00 cash"], "Give £6.75 change", 325),
        (["Celebration cake", "8 inch", "£50.00 cash"], "Give £5.00 change", 4500),
    ],
)
def test_a_walk_in_with_its_change_takes_at_most_four_taps(counter, taps, change, cents):
    counter.configure(with_products())
    page = counter.open_as("Cal", "counter")
    assert Hand(page).tap("Walk-in", *taps).taps <= 4
    page.expect("#last-sale strong", change)
    [order] = counter.daemon.orders()
    assert (order["status"], order["walkIn"], payments(order)) == ("delivered", True, [("cash", cents)])


def test_a_walk_in_is_sold_once_although_its_reply_is_lost(counter):
    page = counter.open_as("Cal", "counter", "walk-in")
    hand = Hand(page).tap("Vanilla", "Vanilla", "Candle", "Vanilla", "Pistachio", "One fewer Pistachio")
    page.expect("#basket p", "2 Vanilla", "1 Vanilla")
    page.expect("#sale-bill div", "Total £9.40")
    hand.type("Other cash given", "9")
    assert not page.control("That is £0.40 short").is_enabled()
    hand.type("Other cash given", "10,40")
    counter.assert_fits_and_is_accessible("#sale-bill")
    page.run(LOSE_ONE_REPLY)
    page.press("Take it, give £1.00 change")
    page.press("Try again")
    page.expect("#last-sale p", "Give £1.00 change #1: £9.40 by cash")
    assert [payments(order) for order in counter.daemon.orders()] == [[("cash", 940)]]
    page.run("window.printed = 0; window.print = () => printed++")
    page.press("Print receipt")
    until(lambda: page.run("return printed"))
    counter.assert_prints(["Receipt for order 1", "Contains wheat, milk, egg"], ["Pistachio"])


def test_a_walk_in_is_not_sold_at_a_price_that_was_not_shown(counter):
    page = counter.open_as("Cal", "counter", "walk-in")
    hand = Hand(page).tap("Vanilla")
    page.expect("#sale-bill div", "Total £3.00")
    bakery = with_products()
    bakery["menu"]["cakeCents"] = 350
    counter.configure(bakery)
    hand.tap("Card")
    page.expect("#sale-bill div", "Total £3.50")
    assert counter.daemon.orders() == [] and page.texts("#sale .problem") != [""]


def test_handing_over_an_unpaid_order_and_taking_the_money_takes_two_taps(counter, daemon):
    for number in [1, 2, 3]:
        counter.place(), counter.set_status(number, "ready")
    daemon.ok("order.pay", order=1, cents=500, method="card")
    page = counter.open_as("Cal", "counter")
    page.expect("[data-key='1'] .marks span", "Deposit £5.00", "To pay £13.00")
    assert Hand(page).tap("Mark collected, order 1", "£20.00 cash").taps == 2
    page.expect("#last-step", "Give £7.00 change. #1: Collected")
    assert payments(counter.order(1)) == [("card", 500), ("cash", 1300)]

    Hand(page).tap("Mark collected, order 2")
    page.expect("#handover-title", "£18.00 to pay")
    Hand(page).tap("Back", "Mark collected, order 3", "Hand over unpaid")
    until(lambda: counter.statuses() == ["delivered", "ready", "delivered"])
    assert payments(counter.order(3)) == []


def test_money_at_a_handover_counts_once_and_an_order_that_has_grown_is_not_let_go(counter):
    counter.place(), counter.set_status(1, "ready")
    page = counter.open_as("Cal", "counter")
    hand = Hand(page).tap("Mark collected")
    changes = {"items": [{"flavor": "Vanilla", "quantity": 8}]}
    counter.daemon.ok("order.amend", order=1, revision=1, changes=changes, override=True)
    page.run(LOSE_ONE_REPLY)
    hand.tap("Card")
    page.expect("#handover-dialog .problem", "The shop does not answer; try again in a moment.")
    hand.tap("Card")
    page.expect("#handover-title", "£6.00 to pay")
    assert counter.statuses() == ["ready"]
    counter.assert_fits_and_is_accessible("#handover-title")
    hand.tap("Exact cash")
    until(lambda: counter.statuses() == ["delivered"])
    assert payments(counter.order(1)) == [("card", 1800), ("cash", 600)]


def test_starting_finishing_or_printing_a_slot_or_a_day_takes_two_taps(counter):
    counter.place(), counter.place(), counter.place(slot="11:00"), counter.place(days=1)
    page = counter.open_as("Kit", "kitchen")
    page.run("window.printed = 0; window.print = () => printed++")
    for taps, step, statuses in [
        (["10:00 Pickup", "Start 2 orders"], "2 orders: Baking", ["preparing", "preparing", "accepted"]),
        (["10:00 Pickup", "Finish 2 orders"], "2 orders: Ready", ["ready", "ready", "accepted"]),
        (["Undo"], "2 orders: Baking", ["preparing", "preparing", "accepted"]),
        (["Whole day", "Start 1 order"], "#3: Baking", ["preparing"] * 3),
        (["Whole day", "Finish 3 orders"], "3 orders: Ready", ["ready"] * 3),
    ]:
        assert Hand(page).tap(*taps).taps <= 2
        page.expect("#last-step", step)
        assert counter.statuses() == [*statuses, "accepted"]
        page.expect(".advance", *[NEXT_STEPS[status] for status in statuses])
    assert Hand(page).tap("10:00 Pickup", "Print 2 tickets").taps == 2
    counter.assert_prints(["#1", "#2"], ["#3"])
    assert Hand(page).tap("Close", "Whole day", "Print 3 tickets").taps == 3
    assert page.run("return printed") == 2 and counter.pdf(80, 297).count(b"/Type /Page\n") == 3
    counter.assert_fits_and_is_accessible("#bulk-title")


def test_a_step_for_a_slot_leaves_alone_what_has_changed_or_arrived_since(counter):
    counter.place(), counter.place()
    page = counter.open_as("Kit", "kitchen")
    hand = Hand(page).tap("10:00 Pickup")
    counter.set_status(1, "preparing"), counter.place()
    hand.tap("Mark all 2 ready")
    page.expect("#toast", "Not changed: #1. Order 1 is preparing now, not accepted; look at it again.")
    assert counter.statuses() == ["preparing", "ready", "accepted"]


@pytest.mark.parametrize("typed", ["zoe", "496 0777"])
def test_a_regulars_phone_order_takes_at_most_seven_taps(counter, typed):
    counter.configure(with_products())
    regular = {"name": "Zoë Example", "phone": "0117 496 0777", "allergies": "sesame", **DELIVERY}
    cake = {"product": "Celebration cake", "quantity": 1, "choices": {"Size": "8 inch"}}
    items = [{"flavor": "Chocolate", "quantity": 4, "extras": ["Candle"]}, cake | {"message": "Happy 40th"}]
    counter.sell(days=-14, **regular), counter.sell(days=-7, items=items, discount={"percent": 10}, **regular)
    counter.place(days=5)
    page = counter.open_as("Cal", "counter")
    hand = Hand(page).tap("New order").type("Find a regular", typed).tap("Order again: Zoë Example")
    due = counter.today.fromisoformat(counter.day(3))
    hand.tap(f"{due:%a} {due.day}")
    until(lambda: page.run("return document.querySelector('#editor-slot').options.length") == 4)
    hand.type("Slot", "14:00–16:00, 6 free")
    page.expect("#editor-total", "£61.80")
    assert hand.tap("Place order").taps == 7
    page.expect("#order-dialog-title", "Order 4")
    order = counter.order(4)
    assert (order["name"], order["allergies"]) == ("Zoë Example", "sesame")
    assert (order["dueDate"], order["slot"]) == (str(due), "14:00")
    assert order["streetAddress"] == DELIVERY["streetAddress"] and "discount" not in order
    assert order["items"][1]["choices"] == cake["choices"] and "message" not in order["items"][1]


def test_a_day_of_forty_orders_fits_on_two_screens(counter):
    flavors = ["Vanilla", "Chocolate", "Red Velvet", "Pistachio"]
    for n in range(40):
        items = [{"flavor": flavors[(n + more) % 4], "quantity": 6} for more in range(1 + n % 3)]
        details = {"allergies": "nuts"} if n % 8 == 0 else {"note": "Please ring twice"} if n % 5 == 0 else {}
        counter.place(slot=f"{9 + n % 16 // 2:02}:{n % 2 * 30:02}", items=items, **details)
    page = counter.open_as("Olive", "owner")
    until(lambda: len(page.texts(".order-card")) == 40)
    bars = [page.run(f"return document.querySelector('.counter-{bar}').offsetHeight") for bar in ["top", "bottom"]]
    page.run("scrollTo(0, innerHeight - arguments[0])", sum(bars))
    lowest = page.run("return document.querySelector('#slot-groups').getBoundingClientRect().bottom")
    assert lowest <= page.run("return innerHeight") - bars[1]


def test_a_collected_order_keeps_its_place_while_the_page_is_being_touched(counter):
    counter.place(), counter.place()
    page = counter.open()
    page.expect(".advance", "Start baking", "Start baking")
    page.run(HOLD_LINGERING)
    counter.set_status(1, "delivered")
    page.expect(".advance", "Collected", "Start baking")
    page.run("window.first = [...held.keys()]")
    Hand(page).tap("Whole day")
    assert page.run("return first.length === 1 && held.size === 1 && !held.has(first[0])")
    page.run("held.forEach((action) => action())")
    page.expect(".advance", "Start baking")
