"""Items, amounts, changes and the phone order, beyond what the bakery's week covers."""

import json
import shlex

import pytest
from cli_tools import ADDRESS, PLACE, Terminal, complaint, has_line_editing, open_bakery, output, reply, typed

BOX = shlex.split("order place --item '6 vanilla' --name 'Test Customer' --phone '07700 900123'")


@pytest.fixture
def bakery(shop):
    return open_bakery(shop)


def test_each_fault_is_named_by_its_option(bakery):
    words = "order place --item '6 vanilla' --item '2 lemmon + candel' --slot 10:15 --email x --name A --phone 123"
    message = complaint(bakery, *shlex.split(words))
    for part in ["--item '2 lemmon + candel': ", "--slot: ", "--email: "]:
        assert part in message
    assert "how many and then what" in complaint(bakery, "order", "quote", "--item", "vanilla", status=2)
    assert "the number in --item '0 vanilla': " in complaint(bakery, "order", "quote", "--item", "0 vanilla")
    message = complaint(bakery, "order", "quote", "--pickup")
    assert "--type: is required" in message and "--quantity: is required" in message


def test_an_address_makes_a_delivery_unless_pickup_is_chosen(bakery):
    assert "--zip: is required" in complaint(bakery, *BOX, "--street", "2 Example Street")
    assert bakery.cupcake(*BOX, "--street", "2 Example Street", "--pickup").stderr == ""


def test_a_discount_comes_off_what_the_one_for_quantity_leaves(bakery):
    output(bakery, *BOX, "--item", "6 vanilla")
    orders = [reply(bakery, "order", "amend", 1, "--discount", each)["order"] for each in ["50%", "none", ""]]
    assert [order["totals"]["discountCents"] for order in orders] == [1980, 360, 360]


def test_a_bad_new_field_beside_one_flavor_is_refused_and_not_skipped(daemon):
    words = ["order", "place", "--flavor", "vanilla", "--quantity", 3, *ADDRESS]
    assert "--phone: must be a phone number" in complaint(daemon, *words, "--phone", "none")
    assert reply(daemon, *words, "--phone", "555 0100")["order"]["phone"] == "555 0100"


def test_amounts_are_read_as_people_type_them(bakery):
    def cents(amount):
        result = bakery.cupcake("order", "quote", "--item", f"1 Tier @ {amount} tax zero", "--json")
        return json.loads(result.stdout)["totalCents"] if result.returncode != 2 else None

    good = {"20": 2000, "20.5": 2050, "£20.50": 2050, "20,50 gbp": 2050, "1,200": 120000, ".50": 50}
    bad = dict.fromkeys(["$20", "20.505", "-5", "1,2,3", "£", "9" * 30])
    assert {amount: cents(amount) for amount in good | bad} == good | bad


@pytest.mark.parametrize("currency, amount, cents, bad", [("JPY", "¥300", 300, "3.5"), ("KWD", "0.3", 300, "1,200")])
def test_an_amount_has_its_currencys_decimals(shop, currency, amount, cents, bad):
    shop.configure({"menu": {"currency": currency}})
    shop.start().place()
    assert "is not an amount" in complaint(shop, "order", "pay", 1, bad, "--method", "cash", status=2)
    for _ in range(2):
        assert reply(shop, "order", "pay", 1, amount, "--method", "cash", "--key", "k")["order"]["paidCents"] == cents


def test_undo_goes_back_a_step_at_a_time(daemon):
    daemon.place()
    for status in ["preparing", "cancelled"]:
        daemon.ok("order.update", order=1, status=status)
    assert [reply(daemon, "order", "undo", 1)["order"]["status"] for _ in range(2)] == ["preparing", "accepted"]
    assert "no change of status" in complaint(daemon, "order", "undo", 1)


def test_an_amendment_does_not_overwrite_one_made_while_it_asks(daemon):
    output(daemon, *PLACE)
    with Terminal(daemon, "order", "amend", 1, "--note", "mine") as terminal:
        terminal.wait_for("Change the order?")
        assert "Note theirs" in typed(daemon, "order amend 1 --note theirs")
        terminal.answer("Change the order?", "y")
        assert terminal.finish() == 1
    assert "Note" not in typed(daemon, "order amend 1 --note ''")


def test_a_phone_order(bakery):
    with Terminal(bakery, "order", "place") as terminal:
        for question, answer in [
            ("Flavor:", "3"),
            ("How many:", "6"),
            ("Extras", "frosting, gold"),
            ("Another flavor", "la"),
            ("could be Vanilla, Chocolate or Oat Flapjack\nAnother flavor", "6 van + candle"),
            ("Another flavor", ""),
            ("Pickup or delivery [pickup]:", ""),
            ("Day [Monday 14 January 2030]:", "sunday"),
            ("(2030-01-21)\nDay [", "fri"),
            ("Slot [09:00]:", "10:30"),
            ("Name:", "Test Customer"),
            ("Phone:", "none"),
            ("such as +44 7700 900123\nPhone:", "07700 900123"),
            ("Email:", ""),
            ("Allergies:", "nuts"),
            ("Note:", "Für Zoë"),
            ("Place this order?", "slot"),
            ("Slot [09:00]:", "11"),
            ("Place this order?", "y"),
        ]:
            terminal.answer(question, answer)
        assert terminal.finish() == 0, terminal.text
    [order] = bakery.orders()
    assert order.items() >= {"dueDate": "2030-01-18", "slot": "11:00", "allergies": "nuts", "note": "Für Zoë"}.items()
    extras = [(item["flavor"], item["extras"]) for item in order["items"]]
    assert extras == [("Red Velvet", ["Gold leaf"]), ("Vanilla", ["Candle"])]


def test_a_phone_order_can_drop_an_item_and_become_a_pickup(bakery):
    address = ["--delivery", "--street", "2 Example Street", "--city", "Bristol", "--postcode", "BS16 1AA"]
    with Terminal(bakery, *BOX, "--item", "3 mince pie", "--due", "friday", *address) as terminal:
        terminal.answer("In place of item 2", "")
        terminal.answer("Make it a pickup?", "y")
        terminal.answer("Slot [09:00]:", "10:30")
        terminal.answer("Place this order?", "y")
        assert terminal.finish() == 0, terminal.text
    [order] = bakery.orders()
    assert order.items() >= {"flavor": "Vanilla", "handover": "pickup", "slot": "10:30", "streetAddress": ""}.items()


def test_an_order_is_read_back_again_if_its_slot_fills(bakery):
    with Terminal(bakery, *BOX, "--due", "friday") as terminal:
        terminal.wait_for("Place this order?")
        for _ in range(4):
            output(bakery, *BOX, "--due", "friday")
        terminal.answer("Place this order?", "y")
        terminal.wait_for("at 09:30")
        terminal.answer("Place this order?", "y")
        assert terminal.finish() == 0
    assert [order["slot"] for order in bakery.orders()] == ["09:00"] * 4 + ["09:30"]


def test_an_answer_can_be_edited(daemon):
    if not has_line_editing():
        pytest.skip("built without the trait LineEditing")
    with Terminal(daemon, *[word for word in PLACE if word not in ("--name", "Test Customer")]) as terminal:
        terminal.answer("Name:", "Customer\x01Test ")  # Control-A goes to the start of the line.
        terminal.answer("Place this order?", "y")
        assert terminal.finish() == 0
    assert daemon.orders()[0]["name"] == "Test Customer"


def test_reload_refuses_to_move_a_flavor_once_there_are_orders(daemon):
    daemon.configure({"menu": {"flavors": [{"name": "Chocolate"}, {"name": "Vanilla"}]}})
    output(daemon, "reload")
    daemon.place(type=0)
    daemon.configure({"menu": {"flavors": [{"name": "Vanilla"}, {"name": "Chocolate"}]}})
    assert "menu.flavors[0].name: was Chocolate" in complaint(daemon, "reload")
