from counter import DELIVERY
from harness import until


def test_any_days_bake_sheet_and_deliveries_and_an_orders_slips_print(counter, daemon):
    items = [{"flavor": "Chocolate", "quantity": 4, "extraFrosting": True, "extras": ["Candle"]}]
    counter.place(days=2, slot="14:00", items=items, allergies="nuts", **DELIVERY)
    counter.place(days=2, **DELIVERY), counter.place(days=2), counter.place(days=-1)
    daemon.ok("order.pay", order=2, cents=2100, method="card")
    page = counter.open("bake-sheet")
    page.expect("#view-summary", "6 cakes still to bake, with 1 late order")
    page.press("Pistachio sold out every day")
    until(page.control("Pistachio sold out every day").is_selected)
    assert daemon.ok("menu.get")["menu"]["flavors"][3]["soldOut"]
    counter.set_value("Day to show", counter.day(2))
    page.expect("#sheet tbody tr", "Chocolate Extra frosting: 4 · Candle: 4 14:00 × 4 1 4", "Vanilla 10:00 × 12 2 12")
    counter.assert_prints(["Example Bakery", "Candle: 4", "nuts #1: 4 Chocolate"], ["Sold out"])

    page.press("Deliveries")
    page.expect(".stop :is(h2, strong)", "10:00", "Nothing to collect", "14:00", "Collect £18.80")
    counter.assert_prints(["Bristol BS1 1ZZ", "0117 496 0001", "Collect £18.80"], ["#3"])

    page.run("window.printed = 0; window.print = () => printed++")
    page.press("Open #1")
    page.press("Print ticket")
    counter.assert_prints(["#1", "Allergies: nuts", "Extra frosting, Candle"], ["#2", "VAT"])
    page.press("Print receipt")
    counter.assert_prints(["Receipt for order 1", "Includes VAT 20% £3.13", "To pay £18.80"], ["#2", "History"])
    assert page.run("return printed") == 2


def test_every_view_is_accessible_and_fits_a_phone_and_a_tablet(counter, daemon):
    page = counter.open()
    counter.place(days=-1, allergies="nuts", note="W" * 200, name="W" * 200, **DELIVERY)
    counter.place(), counter.place(), counter.place()
    page.expect("#view-summary", "Today: 4 orders, 24 cakes")
    daemon.ok("order.pay", order=1, cents=100, method="cash")
    counter.set_status(1, "preparing"), counter.set_status(2, "ready"), counter.set_status(3, "cancelled")
    counter.amend(4, note="A new note")

    check = counter.assert_fits_and_is_accessible
    check("#news .changed")
    for control, content in [("Bake sheet", "#sheet"), ("Deliveries", ".stop"), ("Takings", ".takings-line")]:
        page.press(control)
        check(content)
    page.press("Search")
    for control, content in [("Unpaid", ".result"), ("Open #1", "#history"), ("Refund", "#outcome")]:
        page.press(control)
        check(content)
    page.press("Back")
    page.press("Amend")
    page.press("Add custom item")
    page.press("Save")
    check("#editor-form .fault")
