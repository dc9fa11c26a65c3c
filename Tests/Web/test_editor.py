"""The owner's editor, in a browser."""

import concurrent.futures
import datetime
import threading

import pytest
from accessibility import serious_violations
from browser import PHONE, TABLETS
from counter import OVERFLOW
from editor import SCREENS, Editor, bakery
from gateway import MARKUP, TOKEN
from harness import until
from people import PIN, sign_in_as
from selenium.webdriver.support.select import Select

TUESDAY, SUNDAY = 1, 6


@pytest.fixture
def editor(page, web):
    page.emulate(PHONE)
    sign_in_as(page, web, "Olive", "owner")
    return Editor(page, web)


def spoken(day):
    return f"{day:%A, %B} {day.day}, {day.year}"


def test_a_shop_is_set_up_from_nothing_and_sells_out_a_special_to_racing_customers(page, web, daemon):
    """It follows "Set up your own shop", after the order that the README places."""
    daemon.place()
    editor = Editor(page, web)
    page.emulate(PHONE)
    page.open("/settings").press("Use the staff token")
    page.type({"Staff token": TOKEN})
    page.press("Continue")
    page.type({"Your name": "Olive", "This device": "Phone"})
    for field in page.driver.find_elements("css selector", ":modal [type=password]"):
        field.send_keys(PIN)
    page.press("Save and sign in")
    page.press("Start my own shop")
    page.type({"Shop’s name": "Test Bakery", "Country": "United Kingdom", "Currency": "British Pound (GBP)"})
    page.press("Next")
    page.press("Add a flavor")
    page.type({"Name": "Rose", "Price": "£3,50", "Most in a day": "10", "Other allergens": "wheat"})
    page.press("Milk")
    page.press("Back to the menu")
    page.press("Add a product")
    page.type({"Name": "Birthday cake", "Price": "30"})
    page.press("Add an option")
    page.type({"Option": "Size", "Choice": "8 inch", "Extra cost": "5"})
    page.press("Back to the menu")
    page.press("Next")
    page.type({"Box sizes": "2, 6"})
    page.press("Next")
    editor.wait_for("delivery").press("Next")
    page.press("Open on Sundays")
    page.press("Add hours")
    editor.pick("Until", "12:00")
    page.press("Next")
    page.press("Prices include tax")
    page.press("Add a tax group")
    page.type({"Tax’s name": "VAT", "Rate": "20%"})
    page.press("Finish")
    until(lambda: page.texts("#review"))
    assert page.texts("#affected h3") == ["This affects 1 open order"]
    assert daemon.ok("menu.get")["shop"]["name"] == "Cupcake Corner"
    editor.confirm()

    menu = daemon.ok("menu.get")["menu"]
    assert [(flavor["name"], flavor["cakeCents"], flavor["allergens"]) for flavor in menu["flavors"]] == [
        ("Rose", 350, ["milk", "wheat"])
    ]
    assert editor.settings["menu"]["products"] == [
        {
            "name": "Birthday cake",
            "cents": 3000,
            "options": [{"name": "Size", "choices": [{"name": "8 inch", "cents": 500}]}],
        }
    ]
    assert editor.settings["shop"]["slots"] == [{"from": "09:00", "until": "12:00", "minutes": 30}]
    assert editor.settings["shop"]["closedDays"] == ["Sunday"]
    page.press("Place a first order")
    page.expect(".brand", "Test Bakery")
    customers, day = 12, str(editor.next(TUESDAY))
    page.type({"Quantity of Rose": "2", "Name": "First Customer"})
    Select(page.control("Day")).select_by_value(day)
    until(lambda: "from 09:00" in page.texts(".due")[0])
    page.expect("#total", "£7.00")
    page.press("Place order")
    page.press("Cancel order")
    page.press("Cancel order")
    until(lambda: daemon.orders()[1]["status"] == "cancelled")

    start = threading.Barrier(customers)

    def race(number):
        order = {"items": [{"flavor": "Rose", "quantity": 2}], "name": f"Customer {number}", "dueDate": day}
        start.wait()
        return web.ask("POST", "/api/orders", order, source=f"127.0.0.{number + 2}")

    with concurrent.futures.ThreadPoolExecutor(customers) as pool:
        replies = list(pool.map(race, range(customers)))
    assert [list(reply.faults.values()) for reply in replies if not reply.json["ok"]] == [["sold_out"]] * 7
    sold = [(order["quantity"], order["totalCents"], order["currency"]) for order in daemon.orders()[2:]]
    assert sold == [(2, 700, "GBP")] * 5


def test_a_price_a_closed_day_and_a_pause_each_take_at_most_four_taps_from_the_board(editor, page):
    editor.configure(bakery())
    day = editor.next(TUESDAY)
    count_taps = "addEventListener('pointerdown', () => sessionStorage.taps++, true)"

    def taps_for(screen, work):
        page.open("/counter").run(f"sessionStorage.taps = 0; {count_taps}")
        until(lambda: page.texts(f'a[href="/settings#{screen}"]'))
        editor.find(f'a[href="/settings#{screen}"]').click()
        editor.wait_for(screen).run(count_taps)
        work()
        return int(page.run("return sessionStorage.taps"))

    def change_price():
        page.press("Chocolate")
        page.focus.send_keys("3.75")
        assert editor.save() == ["Chocolate, price: £3.25 → £3.75"]

    def close_day():
        editor.tap_day(day)
        assert editor.save() == [f"Closed on {spoken(day)}"]

    def pause():
        page.press("For an hour")
        editor.confirm()

    before = datetime.datetime.now(datetime.UTC).replace(microsecond=0)
    assert [taps_for("prices", change_price), taps_for("calendar", close_day), taps_for("pause", pause)] == [4, 4, 3]
    settings = editor.settings
    assert settings["menu"]["flavors"][1]["cakeCents"] == 375
    assert settings["shop"]["closedDays"] == ["Sunday", str(day)]
    began = datetime.datetime.fromisoformat(settings["shop"]["pausedUntil"]) - datetime.timedelta(hours=1)
    assert before <= began <= datetime.datetime.now(datetime.UTC)


def test_a_pause_and_its_end_publish_nothing_that_is_half_typed(editor, page):
    wanted = editor.configure(bakery() | {"shop": {"timeZone": "Europe/London"}})
    editor.open("prices").type({"Vanilla": "9"})
    editor.open("pause")
    editor.pick("Or until", "2090-07-01T09:30")
    page.press("Pause until then")
    editor.confirm()
    assert editor.settings["shop"]["pausedUntil"] == "2090-07-01T08:30:00Z"
    page.press("Take orders again")
    editor.confirm()
    assert editor.settings == wanted
    assert editor.open("prices").control("Vanilla").get_property("value") == "9.00"


def test_what_a_file_set_is_kept_as_it_was_written(editor, page):
    settings = bakery()
    settings["orders"] = {"defaultCountry": "gb", "aliases": {"icing": "extraFrosting"}, "ignore": ["campaign"]}
    settings["menu"] |= {"currency": "gbp", "boxSizes": None, "quantityDiscounts": [{"from": 12, "percent": "9.975"}]}
    settings["menu"]["flavors"][0] |= {
        "was": "Plain",
        "position": -7,
        "allergens": ["Eggs", "oats, rolled"],
        "color": "#ABC",
    }
    settings["tax"]["classes"]["a.b [c]"] = [{"name": MARKUP, "percent": 0}]
    settings["shop"] |= {
        "phone": None,
        "closedDays": ["sun", "2090-08-05 … 2090-08-18"],
        "handovers": ["Delivery", "pickup"],
    }
    settings["shop"]["slots"] += [{"days": ["mon", "2090-01-03"], "from": "22:00", "until": "24:00"}]
    settings["shop"]["slots"] += [{"days": ["2090-02-01", "2090-02-03...2090-02-04"], "from": "7:00", "until": "8:00"}]
    editor.configure(settings)
    wanted = editor.settings
    visit_fields = "for (const field of document.querySelectorAll('#screen [name]')) field.focus(), field.blur()"
    for screen in [*SCREENS, "flavor/0"]:
        editor.open(screen).run(visit_fields)
        assert page.texts("#save-bar") == [], screen

    page.press("Sesame")
    editor.open("hours")
    editor.type({"shop.slots[2].maxOrders": "2"})
    page.press("Open on Mondays")
    editor.save()
    wanted["menu"]["flavors"][0]["allergens"].append("sesame")
    wanted["shop"]["slots"][2]["maxOrders"] = 2
    wanted["shop"]["closedDays"].append("Monday")
    assert editor.settings == wanted


PRICES = {
    "GBP": {"3.5": 350, "3,50": 350, "£3.50": 350, " 3.50 gbp": 350, ".5": 50, "3.": 300, "0": 0, "19.99": 1999}
    | {"1,200.50": 120050, "1 200": 120000, "３．５０": 350, "1,200": None, "3.505": None, "0.505": None, "$3": None}
    | {"50p": None, "-3": None, "1e3": None, "3.5.0": None, "£": None, "3 50": None, "1,20,000": None, "9" * 20: None},
    "EUR": {"3,50 €": 350, "1.200,50": 120050, "1.200.000": 120000000, "1.200": None},
    "JPY": {"350": 350, "¥1,200": 1200, "￥1200": 1200, "350.00": 350, "3.5": None},
    "CLP": {"$1.200": 1200},
    "KWD": {"1.250": 1250, "1,25": 1250, "0,250": 250, "2": 2000, "٣٫٥": 3500, "1,250": None, "1.2505": None},
}


def test_a_price_is_read_as_it_was_meant_or_not_at_all(editor, daemon, web):
    editor.open()
    read = "({readPrice}, currency, texts) => texts.map((text) => readPrice(text, currency).amount ?? null)"
    for currency, wanted in PRICES.items():
        assert dict(zip(wanted, editor.evaluate("prices.js", read, currency, list(wanted)), strict=True)) == wanted

    offered = "({decimalsOf}) => Intl.supportedValuesOf('currency').map((code) => [code, decimalsOf(code)])"
    for revision, (currency, decimals) in enumerate(editor.evaluate("prices.js", offered), editor.revision):
        daemon.ok("settings.set", revision=revision, changes={"menu": {"currency": currency}})
        assert web.get("/api/menu").json["currencyDecimals"] == decimals, currency


def test_prices_keep_their_figures_in_a_currency_with_other_decimals(editor, page):
    editor.configure({"menu": {"sprinklesCents": 100, "flavors": [{"name": "Rose", "cakeCents": 350}]}})
    editor.open("shop").type({"Currency": "Japanese Yen (JPY)"})
    page.press("Save")
    editor.wait_for("flavor")
    assert editor.faults() == {"menu.flavors[0].cakeCents": "Prices in JPY have no decimals."}
    editor.open("shop").type({"Currency": "Kuwaiti Dinar (KWD)"})
    assert editor.save() == ["Currency: US Dollar (USD) → Kuwaiti Dinar (KWD)"]
    prices = {"cakeCents": 2000, "frostingCents": 1000, "sprinklesCents": 1000}
    assert editor.settings["menu"] == prices | {"currency": "KWD", "flavors": [{"name": "Rose", "cakeCents": 3500}]}


def test_the_review_names_affected_orders_and_questions_a_tenfold_price(editor, page):
    editor.configure(bakery())
    day, revision = editor.next(TUESDAY), editor.revision
    editor.place(day + datetime.timedelta(1))
    editor.place(day)
    editor.open("prices").type({"Vanilla": "30", "Chocolate": "0.32", "Sourdough": "44.99"})
    editor.open("delivery")
    editor.type({"shop.deliveryZones[1].feeCents": "450"})
    editor.open("calendar")
    editor.tap_day(day)
    editor.review()
    assert page.texts("#doubtful li") == [
        "Vanilla, price: £3.00 → £30.00",
        "Chocolate, price: £3.25 → £0.32",
        "Changed a delivery zone: BS3 to BS8 for £4.50, on orders from £15.00"
        " → BS3 to BS8 for £450.00, on orders from £15.00",
    ]
    assert page.texts("#affected li") == [f"#2 Test Customer · {day:%a, %b} {day.day} 10:00 · 0117 496 0001"]
    assert not page.control("Confirm").is_enabled()
    assert serious_violations(page) == []
    page.press("Go back")
    assert editor.revision == revision
    editor.review()
    page.press("Yes, I mean it")
    editor.confirm()
    assert editor.settings["menu"]["flavors"][0]["cakeCents"] == 3000


def test_the_calendar_closes_and_opens_days(editor, page, daemon):
    editor.configure(bakery())
    sunday = editor.next(SUNDAY)
    monday, tuesday, wednesday, friday = (sunday + datetime.timedelta(days) for days in [1, 2, 3, 5])
    editor.open("calendar")
    editor.pick("First closed day", str(monday))
    editor.pick("Last closed day", str(wednesday))
    page.press("Close these days")
    for day in [sunday, tuesday, friday, friday]:
        editor.tap_day(day)
    page.press("Add special hours")
    editor.pick("Day", str(sunday))
    editor.save()
    days = daemon.ok("days.list", since=str(sunday), until=str(friday))["days"]
    assert [day["open"] for day in days] == [True, False, True, False, True, True]
    slots = daemon.ok("slots.list", handover="pickup", since=str(sunday), until=str(sunday))["slots"]
    assert len(slots) == 6


def test_flavors_keep_their_indexes_through_renaming_reordering_and_undoing(editor, page, daemon):
    names = [flavor["name"] for flavor in editor.configure(bakery())["menu"]["flavors"]]
    editor.place(editor.next(TUESDAY))
    editor.open("flavor/0").type({"Name": "Madagascar"})
    editor.open("menu").press("Move Chocolate up")
    page.press("Move all of Bread up")
    page.press("Add a flavor")
    page.type({"Name": "Rose", "Price": "4"})
    changes = editor.save()
    assert changes == [
        "Vanilla, name: “Vanilla” → “Madagascar”",
        "The menu is in a new order",
        "Added the flavor Rose: price £4.00",
    ]
    flavors = daemon.ok("menu.get")["menu"]["flavors"]
    assert [flavor["name"] for flavor in flavors] == ["Madagascar", *names[1:], "Rose"]
    assert [flavor["position"] for flavor in flavors[:2]] == [2, 1]
    assert [product["position"] for product in editor.settings["menu"]["products"]] == [9, 8]

    editor.open("history")
    page.expect(".change:first-child li", *changes)
    mine, earlier = page.texts(".change h2")
    assert mine.startswith("Olive") and earlier.startswith("The settings file")
    page.press("Undo this change")
    editor.confirm()
    flavors = daemon.ok("menu.get")["menu"]["flavors"]
    assert [flavor["name"] for flavor in flavors] == [*names, "Rose"] and flavors[-1]["retired"]

    page.expect(".change:nth-child(2) li", *changes)
    editor.change_elsewhere({"shop": {"leadDays": 1}})
    page.press("Undo this change")
    page.expect("#toast", "Somebody has made another change since, so nothing was undone.")
    page.expect(".change:first-child li", "Notice needed: none → 1 day")


def test_a_flavor_can_be_added_after_a_file_has_cut_the_list_short(editor, page):
    settings = editor.configure(bakery())
    editor.place(editor.next(TUESDAY))
    del settings["menu"]["flavors"][6:]
    editor.configure(settings)
    editor.open("menu").press("Add a flavor")
    page.type({"Name": "Rose", "Price": "4"})
    editor.save()
    added = [(flavor["name"], flavor.get("retired")) for flavor in editor.settings["menu"]["flavors"][6:]]
    assert added == [("Lemon", True), ("Fudge", True), ("Rose", None)]


def test_a_deleted_flavor_keeps_its_place_if_the_first_order_comes_before_the_save(editor, page):
    flavors = editor.configure(bakery())["menu"]["flavors"]
    editor.open("flavor/1").press("Delete from the menu")
    page.press("Delete")
    editor.wait_for("menu")
    editor.place(editor.next(TUESDAY))
    assert editor.save() == ["Chocolate, on the menu: yes → no"]
    flavors[1]["retired"] = True
    assert editor.settings["menu"]["flavors"] == flavors


def test_the_remaining_settings_can_be_set_and_taken_back(editor, page):
    wanted = editor.configure(bakery())
    editor.open("product/1").press("Only in season")
    page.type({"First day, month": "February", "First day, day": "30", "Notice": "2", "Tax group": "standard"})
    page.press("Save")
    assert until(editor.faults) == {"menu.products[1].season": "That month has no such day."}
    page.type({"First day, day": "14"})
    editor.open("boxes").press("Remove Gold leaf")
    editor.open("discounts").press("Add a discount")
    editor.type({"menu.quantityDiscounts[2].from": "96", "menu.quantityDiscounts[2].percent": "17,5 %"})
    editor.open("delivery").press("Add a zone")
    page.focus.send_keys("BA1 to BA2; bs9")
    editor.open("terms").type({"Terms": "No refunds.", "Privacy notice": "We keep little.", "Erase customers": "90"})
    editor.open("shop").type({"Shop’s name": "Renamed"})
    editor.pick("Shop’s color", "#225577")
    editor.review()
    page.expect(
        "#review p.caution", "Past orders are erased too. Undoing this change will not bring their details back."
    )
    editor.confirm()
    page.expect(".brand", "Renamed")
    menu, shop = editor.settings["menu"], editor.settings["shop"]
    changes = {"season": {"from": "02-14", "until": "12-31"}, "leadDays": 2, "taxClass": "standard"}
    assert menu["products"][1] == wanted["menu"]["products"][1] | changes
    assert menu["extras"] == wanted["menu"]["extras"][1:]
    assert menu["quantityDiscounts"][2] == {"from": 96, "percent": 17.5}
    zones = [{"codes": ["BS1", "BS2"]}, wanted["shop"]["deliveryZones"][2], {"codes": ["BA1...BA2", "bs9"]}]
    changes = {"name": "Renamed", "color": "#225577", "terms": "No refunds.", "privacyNotice": "We keep little."}
    assert shop == wanted["shop"] | changes | {"eraseAfterDays": 90, "deliveryZones": zones}
    editor.open().press("Undo this change")
    editor.confirm()
    assert editor.settings == wanted


def test_a_save_whose_reply_is_lost_is_made_once(editor, page):
    editor.configure(bakery())
    revision = editor.revision
    editor.open("discounts").press("Add a discount")
    editor.type({"menu.quantityDiscounts[2].from": "96", "menu.quantityDiscounts[2].percent": "20"})
    editor.review()
    page.run(
        "const real = fetch; fetch = (...request) => ((fetch = real), real(...request).then(() => Promise.reject()))"
    )
    editor.confirm()
    page.press("Save")
    page.expect("#save-bar")
    assert editor.revision == revision + 1 and len(editor.settings["menu"]["quantityDiscounts"]) == 3


def test_only_an_owner_sees_the_editor(page, web):
    sign_in_as(page, web, "Ana", "counter")
    page.open("/settings").expect("main > :is(p, div)", "Only an owner can change the shop’s settings.")


def test_typing_survives_a_reload_and_changes_that_others_save(editor, page):
    settings = editor.configure(bakery())
    day = editor.next(TUESDAY)
    editor.open("prices").type({"Vanilla": "3.10", "Chocolate": "3.x"})
    editor.open("menu").press("Add a flavor")
    page.type({"Name": "Mine", "Price": "4"})
    editor.open("calendar")
    editor.tap_day(day)
    page.driver.refresh()
    assert editor.open("prices").control("Chocolate").get_property("value") == "3.x"
    page.type({"Chocolate": "3.30"})

    flavors = settings["menu"]["flavors"]
    flavors[0] |= {"name": "Plain", "was": "Vanilla"}
    flavors[1]["cakeCents"] = 340
    flavors.append({"name": "Theirs"})
    editor.change_elsewhere({"menu": {"flavors": flavors}, "shop": {"closedDays": ["Sunday", "2090-01-02"]}})
    assert editor.review()[:2] == ["Plain, price: £3.00 → £3.10", "Chocolate, price: £3.40 → £3.30"]
    assert "Chocolate, price: £3.25 → £3.40" in page.texts("#by-others li")
    editor.change_elsewhere({"shop": {"name": "Renamed"}})
    page.press("Confirm")
    until(lambda: "Shop’s name: “Example Bakery” → “Renamed”" in page.texts("#by-others li"))
    editor.confirm()

    flavors[0]["cakeCents"], flavors[1]["cakeCents"] = 310, 330
    flavors.append({"name": "Mine", "cakeCents": 400})
    settings["shop"] |= {"name": "Renamed", "closedDays": ["Sunday", "2090-01-02", str(day)]}
    assert editor.settings == settings


def test_each_fault_is_shown_beside_its_field_and_nothing_is_saved(editor, page):
    editor.configure(bakery())
    revision = editor.revision
    editor.open("boxes").type({"Most cupcakes": "lots"})
    editor.open("shop").type({"Email": "nobody"})
    editor.open("delivery")
    editor.type({"shop.deliveryZones[0].codes": "BS9 to BS2"})
    editor.open("hours")
    editor.pick("Until", "08:00")
    editor.open("product/0")
    editor.type({"menu.products[0].options[0].choices[1].name": "6 Inch"})
    page.press("Save")
    editor.wait_for("boxes")
    assert editor.faults() == {"menu.maxQuantity": "Type a whole number, such as 12."}
    assert page.focus.get_attribute("name") == "menu.maxQuantity" and page.is_in_sight('[name="menu.maxQuantity"]')
    page.type({"Most cupcakes": "1,000"})
    page.press("Save")
    page.expect("#toast", "Nothing was saved. Please correct 4 fields.")
    for screen, field in [
        ("shop", "shop.email"),
        ("delivery", "shop.deliveryZones[0].codes"),
        ("hours", "shop.slots[0].until"),
        ("product/0", "menu.products[0].options[0].choices[1].name"),
    ]:
        editor.open(screen)
        assert list(editor.faults()) == [field]
        assert editor.field(field).get_attribute("aria-invalid") == "true"
    assert serious_violations(page) == []
    page.press("Discard")
    page.press("Discard")
    page.expect("#save-bar")
    assert editor.faults() == {} and editor.revision == revision


def test_every_screen_fits_and_is_accessible(editor, page):
    def check(screen):
        for size in [TABLETS[1], (320, 600)]:
            page.emulate(size)
            assert page.run(OVERFLOW) == 0, (screen, size)
        assert serious_violations(page) == [], screen

    editor.open()
    check("the guide")
    settings = bakery()
    settings["menu"]["products"][1]["name"] = "W" * 64
    editor.configure(settings)
    page.driver.refresh()
    editor.open("prices").type({"Vanilla": "3.10"})
    for screen in ["", *SCREENS]:
        editor.open(screen)
        if screen in ["", "history"]:
            page.control("Undo this change")
        page.run("document.querySelector('#screen details')?.toggleAttribute('open')")
        check(screen)
