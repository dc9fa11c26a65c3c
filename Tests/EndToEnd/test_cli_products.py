"""Products, allergens, settings, staff and customers' data at the terminal."""

import json
import os

import pytest
from cli_tools import Terminal, complaint, output, reply, typed
from sheet_tools import PRODUCTS

WHO = "--name 'Test Customer'"
CAKE = """--item '1 celebration cake (8 inch) "Happy 40th"'"""


@pytest.fixture
def daemon(shop):
    shop.configure(PRODUCTS)
    return shop.start()


def test_the_menu_is_by_position_with_allergens_limits_and_boxes(daemon):
    shown = typed(daemon, "menu sold-out sourdough --due 2099-12-24")
    assert shown.index("Praline nuts") < shown.index("Vanilla")
    assert "Sourdough $5.00 wheat 20 a day, sold out on 24 Dec\n" in shown
    words = " ".join(shown.split())
    assert "$1.00 with frosting (contains milk)" in words and "cakes in boxes of 4 or 6." in words
    assert "Size 6 inch or 8 inch (+$15.00); a message of up to 40 characters." in words
    assert "sold out" in complaint(daemon, "order", "quote", "--item", "1 sourdough", "--due", "2099-12-24")
    assert "$5.00" in typed(daemon, "order quote --item '1 sourdough' --due 2099-12-23")
    assert "sold out" not in typed(daemon, "menu restock sourdough --due 2099-12-24")


def test_a_product_is_on_the_order_the_receipt_and_the_bake_sheet(daemon):
    custom = "--item '1 Tier @ 9 contains egg'"
    details = "--allergies 'Nut allergy' --staff-note 'Pays late' --due 2099-01-02"
    placed = typed(daemon, f"order place {CAKE} --item '4 praline' {custom} {WHO} {details} --slot 10:00")
    typed(daemon, f"order place --item '2 sourdough' {WHO} --allergies sesame --due 2099-01-02 --slot 9:00")
    receipt = typed(daemon, "order receipt 1")
    for text in (placed, receipt):
        assert " 1 Celebration cake (8 inch) $45.00\n Message: “Happy 40th”\n Contains wheat, egg\n" in text
        assert " 1 Tier $9.00\n Contains egg\n" in text and "ALLERGY CLASH: 4 Praline contains nuts\n" in text
    assert "Staff note Pays late" in placed and "Pays late" not in receipt
    assert ["CLASH" in line for line in typed(daemon, "order list").splitlines()[1:]] == [True, False]

    sheet = typed(daemon, "kitchen sheet --due 2099-01-02")
    assert sheet.count("CLASH") == 1 and "ALLERGY CLASH: order 1, 4 Praline contains nuts" in sheet
    assert " 09:00 2 Sourdough\n 10:00 1 Celebration cake (8 inch), 4 Praline, 1 Tier\n" in sheet
    assert "To pipe\n Order 1, 10:00 “Happy 40th”\n" in sheet and "Cakes" not in sheet

    amended = typed(daemon, "order amend 1 --add-item '1 sourdough' --staff-note ''")
    assert "“Happy 40th”" in amended and " 1 Tier $9.00\n Contains egg\n" in amended and "Pays late" not in amended
    said = complaint(daemon, "order", "quote", "--item", "1 celebration cake")
    assert "the Size in --item '1 celebration cake': is required: one of 6 inch, 8 inch" in said


def test_the_interview_asks_for_choices_and_puts_a_clash_before_the_order(daemon):
    with Terminal(daemon, "order", "place", "--name", "Test Customer", "--due", "2099-01-02", "--slot", "9") as person:
        for question, answer in [
            ("Item:", "celeb"),
            ("How many:", "1"),
            ("Size, 6 inch or 8 inch (+$15.00):", "8"),
            ("Message [none]:", "x" * 41),
            ("there is room for 40", "Well done"),
            ("Another item [none]:", "4 pral"),
            ("Another item [none]:", ""),
            ("Phone:", ""),
            ("Email:", ""),
            ("Allergies:", "nuts"),
            ("Note:", ""),
            ("want it all the same? [y/N]", ""),
            ("In place of item 2", "4 van"),
            ("Place this order?", "y"),
        ]:
            person.answer(question, answer)
        assert person.finish() == 0, person.text
    [order] = daemon.orders()
    cake, cupcakes = order["items"]
    assert (cake["choices"], cake["message"], cupcakes["flavor"]) == ({"Size": "8 inch"}, "Well done", "Vanilla")


def test_printed_settings_make_the_same_shop_and_a_reload_names_the_orders_that_it_affects(daemon):
    typed(daemon, f"order place {CAKE} {WHO} --due 2099-01-02")
    revision = reply(daemon, "settings")["revision"]
    daemon.ok("settings.set", revision=revision, changes={"shop": {"name": "Chez Zoë"}})
    settings = json.loads(output(daemon, "settings"))
    assert settings == PRODUCTS | {"shop": PRODUCTS["shop"] | {"name": "Chez Zoë"}}
    daemon.configure(settings)
    assert output(daemon, "reload") == "Reloaded.\n"
    settings["shop"]["closedDays"] = ["2099-01-02"]
    daemon.configure(settings)
    assert "would not have taken 1 open order: 1." in output(daemon, "reload")


def test_staff_are_kept_without_a_pin_on_the_screen_and_history_names_who_approved(daemon):
    assert "needs --role" in complaint(daemon, "staff", "put", "Till", status=2)
    assert "too easy" in complaint(daemon, "staff", "put", "Till", "--role", "counter", "--set-pin", input="123456\n")
    output(daemon, "staff", "put", "Till", "--role", "counter", "--set-pin", input="802461\n")
    with Terminal(daemon, "staff", "put", "Boss", "--role", "owner", "--set-pin") as person:
        for question in ("PIN: ", "Again: "):
            person.wait_for(question)
            os.write(person.master, b"570318\n")
        assert person.finish() == 0 and "570318" not in person.text
    assert typed(daemon, "staff list") == "Name Role PIN\nTill counter set\nBoss owner set\n"

    device = daemon.ok("devices.enrol", code=daemon.ok("devices.invite", name="Tablet")["code"])["secret"]
    session = daemon.ok("sessions.open", deviceSecret=device, name="Till", pin="802461")["secret"]
    approval = daemon.ok("sessions.approve", session=session, name="Boss", pin="570318")["secret"]
    order = {"items": [{"product": "Sourdough", "quantity": 1}], "discount": {"percent": 10}}
    daemon.ok("order.place", order=order, walkIn=True, payment={"method": "cash"}, session=session, approval=approval)
    assert "Till sold over the counter, approved by Boss\n" in typed(daemon, "order history 1")
    assert "Sold over the counter on" in typed(daemon, "order receipt 1") and "(walk-in)" in typed(daemon, "order list")
    assert "Till" not in typed(daemon, "staff remove till")


def test_one_customers_data_is_shown_and_erased_and_nobody_elses(daemon):
    def place(name, status="cancelled", **details):
        items = [
            {"product": "Celebration cake", "quantity": 1, "choices": {"Size": "6 inch"}, "message": f"For {name}"}
        ]
        order = daemon.ok("order.place", order={"items": items, "name": name, "dueDate": "2099-01-02"} | details)[
            "order"
        ]
        daemon.ok("order.update", order=order["id"], status=status, override=True)

    place("Test Customer", email="Test@example.com", staffNote="Pays late")
    place("T. Customer", phone="+44 7700 900123")
    place("Test Customer", email="latest@example.com")
    place("Neighbour", note="Or ring 07700 900123")
    place("Test Customer", "ready", email="test@example.com")
    place("Test Customer", "delivered", email="test@example.com")
    for revision, changes in enumerate([{"note": "First"}, {"note": "Second", "staffNote": "Pays late"}], 1):
        daemon.ok("order.amend", order=5, revision=revision, changes=changes, override=True)
    who = ["test@example.com", "07700 900123"]

    shown = daemon.cupcake("customer", "show", *who)
    assert "4 orders" in shown.stdout and "For T. Customer" in shown.stdout
    assert "note: First → Second" in shown.stdout and "Pays late" not in output(
        daemon, "customer", "show", *who, "--json"
    )
    assert not any(text in shown.stdout for text in ("latest@", "Neighbour", "Pays late"))
    assert "somebody else's: orders 3 and 4" in shown.stderr and "--staff-notes" in shown.stderr
    assert "Pays late" in output(daemon, "customer", "show", *who, "--staff-notes")
    assert "may be two people's" in complaint(daemon, "customer", "erase", "test customer", "--yes")
    assert "no order has" in complaint(daemon, "customer", "erase", "Test", "--yes")
    assert "add --yes" in complaint(daemon, "customer", "erase", *who, status=2)

    erased = daemon.cupcake("customer", "erase", *who, "--yes")
    assert erased.returncode == 1 and "Order 5 is open" in erased.stderr and "owed on order 6" in erased.stderr
    assert [order["number"] for order in daemon.orders() if order.get("erased")] == [1, 2]
