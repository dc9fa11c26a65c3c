"""Products, allergens, notes and limits in the counter's views and on its papers."""

from counter import A4, DELIVERY, with_products
from gateway import MARKUP
from harness import until

CAKE = {"product": "Celebration cake", "quantity": 1, "choices": {"Size": "8 inch"}, "message": "Happy 40th"}
LOAVES = {"product": "Sourdough", "quantity": 2}
NUTTY = {"flavor": "Pistachio", "quantity": 6}


def test_the_editor_takes_a_product_with_its_choice_and_message_and_warns_of_a_clash(counter):
    counter.configure(with_products())
    page = counter.open(f"board/{counter.day(1)}")
    page.press("New order")
    page.press("Remove item 1")
    page.press("Add product")
    page.type({"Product, item 1": "Celebration cake", "Name": "Test Customer", "Phone": "0117 496 0001"})
    page.press("Place order")
    page.expect(".fault:not(:empty)", "Size must be chosen.")
    page.type({"Size, item 1": "8 inch (+ £15.00)", "Message, item 1": MARKUP[:30], "Allergies": "Eggs"})
    page.type({"Customer’s note": "Ring twice", "Staff note": "Pays late"})
    page.expect("#editor-clash", "CLASH: Celebration cake (8 inch) contains egg")
    page.expect("#cake-count", "1 item in all")
    page.press("Place order")
    page.expect("#order-dialog .note", "Customer’s note: Ring twice", "Staff note: Pays late")
    page.expect("#order-dialog .cakes bdi", "Celebration cake (8 inch)")
    page.press("Amend")
    page.type({"Quantity, item 1": "2"})
    page.expect("#editor-total", "£90.00")
    page.press("Save")
    until(lambda: counter.order(1)["revision"] == 2)
    [item] = counter.order(1)["items"]
    assert (item["quantity"], item["choices"], item["message"]) == (2, {"Size": "8 inch"}, MARKUP[:30])


def test_a_clash_stands_out_from_an_allergy_and_every_paper_has_the_allergens(counter):
    counter.configure(with_products())
    topper = {"name": "Topper", "unitCents": 100, "quantity": 1}
    counter.place(items=[NUTTY, CAKE, topper], allergies="Nut", note="Ring twice", staffNote="Pays late")
    counter.place(slot="11:00", items=[LOAVES, NUTTY], allergies="sesame")
    page = counter.open()
    page.expect("#view-summary", "Today: 2 orders, 12 cakes and 4 other items")
    page.expect(".order-card .clash", "CLASH: nuts")
    page.expect(".order-card .allergy", "Allergies: Nut", "Allergies: sesame")
    page.expect(".order-card .message", "“Happy 40th”")

    page.press("Bake sheet")
    page.expect("#view-summary", "12 cakes and 4 other items still to bake")
    page.expect("#sheet-clashes .clash", "CLASH: nuts in 6 Pistachio")
    page.expect("#sheet-allergies li", "Allergies: sesame #2: 2 Sourdough, 6 Pistachio")
    page.expect("#sheet-messages li", "10:00 · #1: 1 Celebration cake (8 inch) Happy 40th")
    assert "Pistachio 10:00 × 6 11:00 × 6 2 12" in page.texts("#sheet tbody tr")
    counter.assert_prints(["CLASH", "Happy 40th", "11:00 × 6"], [])

    page.press("Board")
    page.press("Open #1")
    page.run("window.print = () => {}")
    allergens = ["Contains nuts, milk, egg", "Contains wheat, egg", "Allergens not listed: please ask"]
    page.press("Print ticket")
    counter.assert_prints([*allergens, "CLASH: Pistachio contains nuts", "Happy 40th", "Pays late"], [])
    for paper in ["Print label", "Print receipt"]:
        page.press(paper)
        counter.assert_prints([*allergens, "Example Bakery"], ["Pays late"])
    assert "Happy40th" in counter.printed_text(A4)


def test_a_product_is_sold_out_for_one_day_and_the_week_shows_how_full_each_day_is(counter, daemon):
    bakery = with_products()
    bakery["shop"] |= {"dailyCapacity": 40, "closedDays": [counter.day(3)]}
    counter.configure(bakery)
    counter.place(days=1, items=[NUTTY | {"quantity": 30}, LOAVES])
    counter.place(days=2, items=[NUTTY | {"quantity": 40}])
    page = counter.open("bake-sheet")
    page.press("Sourdough sold out this day")
    until(page.control("Sourdough sold out this day").is_selected)
    loaf = daemon.ok("menu.get")["menu"]["products"][0]
    assert (loaf["soldOut"], loaf["soldOutDays"]) == (False, [counter.day(0)])
    page.press("Walk-in")
    page.expect("#view-title", "Walk-in")
    assert not page.control("Sourdough").is_enabled() and page.control("Vanilla").is_enabled()

    page.press("Week")
    page.expect(".week-day [data-slot=room]", "0% full", "75% full", "Full", "Closed", *["0% full"] * 3)
    assert page.texts(".week-day .muted")[1] == "Room for 10 cakes 81 places in slots Sourdough: 8 left"
    counter.assert_fits_and_is_accessible(".week-day")
    page.run("document.querySelectorAll('.week-day a')[2].click()")
    page.expect(".order-card [data-slot=number]", "#2")


def test_the_driver_has_a_map_and_takes_the_money_on_delivering(counter):
    counter.place(**DELIVERY | {"streetAddress": "1 A&B Street #2"})
    page = counter.open_as("Cal", "counter", "deliveries")
    query = "api=1&query=1+A%26B+Street+%232%2C+Bristol%2C+BS1+1ZZ%2C+GB"
    assert page.control("Map, order 1").get_attribute("href") == f"https://www.google.com/maps/search/?{query}"
    counter.settled("Delivered, order 1").click()
    page.press("Card")
    page.expect("#view-summary", "0 deliveries to make")
    assert (counter.order(1)["status"], counter.order(1)["balanceCents"]) == ("delivered", 0)
