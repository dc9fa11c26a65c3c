"""Products, choices, messages and staff's notes in sheets."""

import pytest
from harness import Daemon
from sheet_tools import FRIDAY, PRODUCTS, assert_refused, column, export, load, stored, table, tally

FIELDS = ["items", "staffNote", "allergies", "clashes", "totalCents"]


@pytest.fixture
def daemon(shop):
    shop.configure(PRODUCTS)
    return shop.start()


def cake(size="8 inch", **more):
    return {"product": "Celebration cake", "quantity": 1, "choices": {"Size": size}} | more


def ordered(daemon):
    keys = ["quantity", "flavor", "product", "choices", "message"]
    return [[{key: item[key] for key in keys if item.get(key)} for item in items] for items in column(daemon, "items")]


def sheet(header, *rows):
    return [f"{header},Name,Due"] + [f"{row},Customer {index},{FRIDAY}" for index, row in enumerate(rows)]


@pytest.mark.parametrize("options", [[], ["--per-item"], ["--for-spreadsheet"], ["--format", "json"]])
def test_an_export_comes_back_in_whole(daemon, options):
    tier = {"name": "Tier", "quantity": 1, "unitCents": 900, "allergens": ["tree nuts", "egg"]}
    for index, items in enumerate(
        [
            [cake(message="Happy 40th; 2 you, x 3 + @all")],
            [cake(message="=Say \"hi\", 2 'u'"), cake("6 inch", message="B")],
            [{"product": "Sourdough", "quantity": 2}],
            [{"flavor": "Praline", "quantity": 4, "extraFrosting": True}, cake(), tier],
        ]
    ):
        details = {"name": f"Customer {index}", "dueDate": FRIDAY, "staffNote": "=1\nPays late", "allergies": "nuts"}
        daemon.ok("order.place", order={"items": items} | details)
    daemon.ok("order.place", order={"items": [cake()]}, walkIn=True, payment={"method": "cash"})
    exported = export(daemon, *options)
    assert tally(daemon, exported) == {"alreadyPlaced": 4, "closed": 1}

    (daemon.directory / "other").mkdir()
    other = Daemon(daemon.directory / "other", PRODUCTS).start()
    try:
        assert tally(other, exported) == {"placed": 4, "closed": 1}
        assert stored(other, FIELDS) == stored(daemon, FIELDS)[:4]
    finally:
        other.kill()
    if options == ["--per-item"]:
        assert list(table(exported)[0])[29:] == [
            *("balanceCents", "itemNumber", "itemCount", "unitCents", "itemCents", "itemDiscountCents", "staffNote")
        ]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Items", "1 x celebration cake (8 inch) “Hi”"),
        ("Product,Qty,Size,Message", "Celebration cake,1,8 INCH,Hi"),
        ("Flavour,Qty,Options,Inscription", "Celebration cake,1,Size: 8 inch,Hi"),
        ("Product,Flavor,Qty,Cake message", "Celebration cake - 8 inch,,1,Hi"),
        ("Vanilla,Celebration cake,Sourdough,Size,Message", "0,1,-,8inch,Hi"),
    ],
)
def test_peoples_own_layouts_give_the_same_order(daemon, header, row):
    assert tally(daemon, sheet(header, row)) == {"placed": 1}
    assert ordered(daemon) == [[cake(message="Hi")]]
    assert tally(daemon, sheet("Items", "1 Celebration cake + 8 inch 'Hi'")) == {"alreadyPlaced": 1}
    edited = load(daemon, sheet("Items", "1 Celebration cake + 8 inch 'Hello'"))
    assert_refused(edited, {2: "differs in its items from order 1"})


def test_no_choice_message_or_topping_is_dropped_in_silence_and_a_clash_is_named(daemon):
    result = load(
        daemon,
        sheet(
            "Product,Qty,Items,Size,Message,Frosting,Allergies",
            "Vanilla,4,,,Hi,,",
            "Sourdough,1,,8 inch,,,",
            "Celebration cake,1,,,,,",
            ",,1 Celebration cake (6 inch); 1 Celebration cake (8 inch),,Hi,,",
            ",,1 Celebration cake (6 inch),8 inch,,,",
            ",,1 Sourdough,,,yes,",
            "Sourdogh,1,,,,,",
            "Praline,4,,n/a,-,yes,dairy",
        ),
    )
    reasons = ["message: is for a product", "is not an option of Sourdough", "one of 6 inch, 8 inch", "several"]
    reasons += ["Size is chosen twice", "are for cupcakes", "did you mean Sourdough?"]
    assert_refused(result, dict(enumerate(reasons, 2)))
    assert "line 9: ALLERGY CLASH: 4 Praline with frosting contains milk" in result.stderr
    assert ordered(daemon) == [[{"quantity": 4, "flavor": "Praline"}]]


def test_a_row_is_not_placed_again_once_its_other_column_is_a_product(daemon):
    rows = sheet("Vanilla,Sourdough", "4,1")
    assert tally(daemon, rows, "--column", "Sourdough=-") == {"placed": 1}
    assert_refused(load(daemon, rows), {2: "resembles order 1"})


def test_a_row_keeps_its_key_when_its_flavor_is_made_a_product(shop):
    shop.start()
    rows = sheet("Flavor,Qty,Street,City,Zip", "Rainbow,3,1 Example Street,Springfield,01101")
    assert tally(shop, rows) == {"placed": 1}
    menu = {"flavors": [{"name": "Vanilla"}], "products": [{"name": "Rainbow", "cents": 200}]}
    shop.ok("settings.set", revision=shop.ok("settings.get")["revision"], changes={"menu": menu})
    assert tally(shop, rows) == {"alreadyPlaced": 1}
