"""The customer's pages for a bakery with slots, delivery zones and a tax."""

import datetime
import json

import pytest
from accessibility import serious_violations
from browser import PHONE
from counter import taxed_bakery
from gateway import MARKUP
from harness import until

CUSTOMER = {"Name": "Test Customer", "Phone": "07700 900123"}
BILL = ".bill :is([data-slot=label], dd)"
PICKUP = {"items": [{"flavor": "Vanilla", "quantity": 6}], "name": "Test Customer", "phone": "07700 900123"}


def open_bakery(daemon, flavors=(), **shop):
    """Loads the example's settings, without the cutoff and the season, which depend on when the test runs."""
    settings = taxed_bakery()
    del settings["shop"]["cutoff"]
    settings["shop"] |= {"leadDays": 2} | shop
    settings["menu"]["flavors"] = [flavor for flavor in settings["menu"]["flavors"] if "season" not in flavor]
    settings["menu"]["flavors"] += flavors
    daemon.configure(settings)
    daemon.ok("reload")


@pytest.fixture
def bakery(daemon):
    open_bakery(daemon)
    return daemon


def place(daemon, **fields):
    return daemon.ok("order.place", order=PICKUP | fields)["order"]


def choose(page, *flavors):
    page.open("/")
    for flavor in flavors:
        page.press(f"Add {flavor}")
    return page


def options(page, name):
    return page.run("return [...arguments[0].options].map((option) => option.text)", page.control(name))


def test_the_pages_are_the_shops_own(page, web, daemon):
    assert "Cupcake Corner" in web.get("/").text and web.get("/resorts").status == 200
    name = MARKUP + " {{contact}}"
    open_bakery(daemon, name=name, address=MARKUP, pages=["sandwiches"])
    page.open("/").expect(".brand", name)
    assert page.driver.title == f"Order cupcakes · {name}"
    page.expect("nav a", "Order", "Sandwiches")
    assert web.get("/resorts").status == 404
    page.expect("footer address > *", MARKUP, "0117 496 0000", "hello@example.com")
    assert page.control("0117").get_attribute("href") == "tel:01174960000"
    page.sign_in("/").expect("nav a", "Order", "Sandwiches", "Counter")
    daemon.kill()
    assert "0117 496 0000" in web.get("/").text


def test_flavors_show_their_details_and_their_season(page, daemon):
    day = datetime.date.today() + datetime.timedelta(days=30)
    day += datetime.timedelta(days=day.weekday() == 6)
    season = {"from": f"{day:%m-%d}", "until": f"{day:%m-%d}"}
    open_bakery(daemon, [{"name": "Plain", "season": season}])
    page.open("/").expect(".tile h3", "Vanilla", "Chocolate", "Red Velvet", "Pistachio", "Oat Flapjack", "Plain")
    assert page.texts(".tile")[2] == "Red Velvet £3.50 each Topped with cream cheese Contains wheat, milk, egg"
    short = f"{day:%b} {day.day}"
    page.expect(
        ".tile:last-child",
        f"Plain £3.00 each In season from {short} Ask the shop about allergens Order for {day:%a}, {short}",
    )
    page.press("Order for")
    page.expect(".tile .tags", f"In season until {short}")
    page.expect(".due", f"Pickup on {day:%a}, {short}, from 09:00")
    icing = "return getComputedStyle(document.querySelector(arguments[0])).getPropertyValue('--icing')"
    assert [page.run(icing, f"[data-flavor='{name}']") for name in ["red velvet", "plain"]] == ["#9b1b30", "#e9ddd0"]


def test_a_mixed_box_is_collected_in_a_slot_with_room(page, bakery):
    day = place(bakery, slot="09:00")["dueDate"]
    for _ in range(3):
        place(bakery, slot="09:00")
    page.emulate(PHONE)
    page.open("/").type({"Quantity of Red Velvet": "6", "Quantity of Vanilla": "6"})
    for name in ["Add Chocolate", "Remove Chocolate", "Special requests for Red Velvet", "Gold leaf"]:
        page.press(name)
    page.expect("#lines strong", "Red Velvet, Gold leaf", "Vanilla")
    assert options(page, "Time")[0] == "09:30 to 10:00"
    page.type({"Time": "10:30 to 11:00", "Other allergies": "nuts"} | CUSTOMER)
    page.expect("#total", "£39.15")
    until(lambda: page.texts(".due")[0].endswith("from 10:30"))
    assert serious_violations(page) == []
    page.press("Place order")
    items = ["6 Red Velvet with Gold leaf at £4.25", "£25.50", "6 Vanilla at £3.00", "£18.00"]
    page.expect(f"#order {BILL}", *items, "Discount", "-£4.35", "Includes VAT 20%", "£6.53")
    page.expect("#balance, [data-slot=paymentNote]", "To pay £39.15", "Pay by cash or card when you get your order.")
    page.expect("#shop-contact a", "0117 496 0000", "hello@example.com")
    order = bakery.ok("order.get", order=5)["order"]
    assert [order[name] for name in ["handover", "dueDate", "slot", "allergies"]] == ["pickup", day, "10:30", "nuts"]
    bakery.ok("order.pay", order=5, cents=1000, method="cash")
    page.expect("#balance", "To pay £29.15")
    page.expect("#change, #cancel, .locked", "Change order", "To cancel it or change its price, please ask the shop.")
    assert serious_violations(page) == []


def test_a_delivery_shows_its_zones_fee_and_minimum(page, bakery):
    choose(page, "Vanilla").press("Delivery")
    page.expect(BILL, "1 Vanilla", "£3.00", "Delivery", "£3.00", "Includes VAT 20%", "£1.00")
    assert page.control("Country").get_attribute("value") == "GB"
    page.type(CUSTOMER | {"Street address": "1 Example Street", "City": "Bristol", "Postal code": "BS5"})
    page.expect("#total", "£6.00")
    page.type({"Postal code": "BS5 6AA"})
    page.expect(".fault", "Delivery to that address needs an order of £15.00 or more; add £12.00, or choose pickup.")
    page.type({"Quantity of Vanilla": "5"})
    page.expect("#total", "£19.50")
    page.press("Place order")
    page.expect("#order [data-slot=address]", "Test Customer 1 Example Street Bristol BS5 6AA 07700 900123")


def test_a_slot_that_fills_is_never_swapped_for_another(page, bakery):
    page.emulate(PHONE)
    choose(page, "Vanilla").type(CUSTOMER)
    page.expect("#total", "£3.00")
    for _ in range(4):
        place(bakery, slot="09:00")
    page.press("Place order")
    until(lambda: page.focus == page.control("Time"))
    assert page.texts(".fault")[0].endswith("is full; the next slot with room is 09:30.")
    assert page.is_in_sight(".fault:not(:empty)") and len(bakery.ok("order.list")["orders"]) == 4
    assert options(page, "Time")[:2] == ["09:00 (not available)", "09:30 to 10:00"]


def test_a_day_that_closes_is_never_swapped_for_another(page, bakery):
    page.emulate(PHONE)
    choose(page, "Vanilla").type(CUSTOMER)
    page.expect("#total", "£3.00")
    [shown] = page.texts(".due")
    open_bakery(bakery, leadDays=9)
    page.press("Place order")
    until(lambda: page.focus == page.control("Day"))
    assert page.is_in_sight(".fault:not(:empty)") and bakery.orders() == []
    assert options(page, "Day")[0].endswith("(not available)") and shown not in page.texts(".due")


def test_the_browser_is_told_what_each_detail_is(page, bakery):
    page.open("/").press("Delivery")
    labels = ["Name", "Street address", "City", "Postal code", "Country", "Phone", "Email"]
    kinds = ["name", "address-line1", "address-level2", "postal-code", "country", "tel", "email"]
    assert [page.control(label).get_property("autocomplete") for label in labels] == kinds


def test_a_sold_out_flavor_is_explained_in_sight(page, bakery):
    page.emulate(PHONE)
    choose(page, "Vanilla", "Chocolate").type(CUSTOMER)
    page.expect("#total", "£6.25")
    bakery.ok("menu.soldOut", flavor="Chocolate", soldOut=True)
    page.press("Place order")
    fault = "#lines li:last-child .fault"
    assert until(lambda: page.texts(fault))[0].startswith("Chocolate is sold out; try ")
    until(lambda: page.is_in_sight(fault))
    page.expect(".tile.unavailable .tags", "Sold out")
    assert serious_violations(page) == []


def test_the_holder_changes_an_order_and_keeps_its_full_slot(page, bakery):
    order, *_ = [place(bakery, slot="09:00", note="Ring twice.") for _ in range(4)]
    page.open(f"/order#{order['id']}").press("Change order")
    page.expect("h1", "Change order 1")
    page.expect("#total", "£18.00")
    page.press("Add Chocolate")
    page.driver.refresh()
    page.type({"Note": ""})
    page.expect("#total", "£21.25")
    assert serious_violations(page) == []
    page.press("Save changes")
    page.expect("#order #total", "£21.25")
    changed = bakery.ok("order.get", order=1)["order"]
    assert (changed["revision"], changed["slot"], changed["quantity"], changed.get("note")) == (2, "09:00", 7, None)

    page.press("Change order")
    page.press("Delivery")
    page.type({"Street address": "1 Example Street", "City": "Bristol", "Postal code": "BS1 6AA"})
    page.expect("#total", "£24.25")
    bakery.ok("order.amend", order=1, revision=2, changes={"note": "From the shop."})
    page.press("Save changes")
    page.expect(
        "#shop .problem",
        "This order has changed in the meantime, or it is too late to change it; go back to it to see.",
    )
    bakery.ok("order.update", order=1, status="preparing")
    page.driver.refresh()
    page.expect("h1", "Your cupcakes are in the oven")


def test_a_change_keeps_the_orders_prices_and_may_cut_a_sold_out_flavor(page, bakery):
    order = place(bakery, slot="09:00", items=[{"flavor": "Pistachio", "quantity": 6}])
    settings = json.loads(bakery.config.read_text())
    [pistachio] = [flavor for flavor in settings["menu"]["flavors"] if flavor["name"] == "Pistachio"]
    pistachio["cakeCents"] = 500
    bakery.configure(settings)
    bakery.ok("reload")
    bakery.ok("menu.soldOut", flavor="Pistachio", soldOut=True)
    page.open(f"/change#{order['id']}").expect("#total", "£24.00")
    page.type({"Time": "10:30 to 11:00", "Quantity of Pistachio": "4"})
    page.expect("#total", "£16.00")
    page.press("Save changes")
    page.expect("#order #total", "£16.00")


def test_the_link_is_copied_or_else_shown(page, web, daemon):
    path = f"/order#{daemon.place()['id']}"
    permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
    page.devtools("Browser.grantPermissions", origin=web.url, permissions=permissions)
    page.devtools("Emulation.setFocusEmulationEnabled", enabled=True)
    page.open(path).press("Copy link")
    until(lambda: page.texts("#toast")[0].startswith("Link copied."))
    assert page.run("return navigator.clipboard.readText()") == web.url + path
    page.devtools("Emulation.setFocusEmulationEnabled", enabled=False)
    page.origin = f"http://shop.test:{web.port}"
    page.open(path).press("Copy link")
    assert page.control("This order's link").get_attribute("value") == page.origin + path


def test_the_default_shops_pages_have_no_serious_violations(page, daemon):
    daemon.ok("sandwiches.put", sandwich={"id": "club", "name": "Club", "ingredientCount": 4, "isSpicy": True})
    for path, content, buttons in [
        ("/", ".tile", []),
        ("/resorts", ".resort", ["Probetal"]),
        ("/sandwiches", ".spicy", []),
        ("/order#1-abc", "#unknown", []),
        ("/counter", ".cover input", []),
        ("/nowhere", "h1", []),
    ]:
        page.open(path)
        until(lambda content=content: page.texts(content))
        assert serious_violations(page) == [], path
        for button in buttons:
            page.press(button)
            until(lambda: page.texts(":modal"))
            assert serious_violations(page) == [], button
