from harness import until

FOUND = ".result [data-slot=number]"
HISTORY = "#history [data-slot=what]"
SUMS = "#order-dialog .sum"
FAIL_PREVIEWS = """
    const send = fetch;
    window.failsPreviews = true;
    window.fetch = (url, ...rest) => (failsPreviews && url.includes("preview") ? Promise.reject() : send(url, ...rest));
"""


def test_search_finds_any_order_and_its_dialog_changes_the_status(counter):
    counter.place(days=-40, name="Zoë Example"), counter.place(days=9), counter.place(name="Zoe Sample")
    counter.set_status(1, "delivered")
    page = counter.open("search")
    page.type({"Find": "zoe"})
    page.expect(FOUND, "#3", "#1")
    page.type({"Status": "Handed over"})
    page.expect(FOUND, "#1")
    page.type({"Find": "#2"})
    page.press("Open #2")
    page.press("Cancel order")
    page.press("Yes, cancel")
    page.expect(HISTORY, "Placed, with an override", "Cancelled")
    page.type({"Status": "To bake"})
    page.expect(HISTORY, "Placed, with an override", "Cancelled", "To bake, with an override")


def test_a_phone_order_shows_its_faults_and_takes_an_override(counter):
    page = counter.open()
    page.press("New order")
    page.type({"Flavor, item 1": "Red Velvet", "Quantity, item 1": "4", "Name": "Test Customer", "Discount": "10%"})
    page.press("Gold leaf")
    page.press("Add custom item")
    page.type({"Item, item 2": "Topper", "Price each, item 2": "3.001", "Handover": "Delivery"})
    page.press("Place order")
    page.expect(".fault:not(:empty)", "Price each must be an amount such as 12.00.")
    page.type({"Price each, item 2": "3", "Street address": "1 Example Street"})
    page.type({"City": "Bath", "Postal code": "BA1 1ZZ"})
    counter.set_value("Day", counter.day(1))
    page.press("Place order")
    until(lambda: page.texts("#editor-form-phone-fault, #editor-form-zip-fault"))
    assert counter.daemon.orders() == []

    page.press("Override")
    counter.set_value("Any other time", "18:15")
    page.expect("#editor-total", "£21.00")
    page.press("Place order")
    page.expect(SUMS, "Total £21.00", "To pay £21.00")
    order = counter.order(1)
    assert (order["dueDate"], order["slot"], order["discount"]) == (counter.day(1), "18:15", {"percent": 10})
    assert [item["extras"] for item in order["items"]] == [["Gold leaf"], []]
    assert page.texts("#news li") == []


def test_an_amendment_keeps_what_somebody_else_changed_meanwhile(counter):
    counter.place(days=1, note="Remove this")
    page = counter.open(f"board/{counter.day(1)}")
    page.press("Open #1")
    page.press("Amend")
    page.type({"Quantity, item 1": "8", "Customer’s note": "", "Slot": "11:00–11:30, 4 free"})
    page.expect("#editor-total", "£24.00")
    counter.amend(1, allergies="nuts")
    page.press("Save")
    until(lambda: "changed meanwhile" in "".join(page.texts("#editor-form .problem")))
    page.press("Save")
    page.expect(SUMS, "Total £24.00", "To pay £24.00")
    order = counter.order(1)
    assert (order["quantity"], order["slot"], order["allergies"], order.get("note")) == (8, "11:00", "nuts", None)


def test_an_amendment_is_saved_only_at_a_total_that_was_shown(counter):
    counter.place(days=1)
    page = counter.open(f"board/{counter.day(1)}")
    page.press("Open #1")
    page.press("Amend")
    page.run(FAIL_PREVIEWS)
    page.type({"Quantity, item 1": "8\t"})
    page.expect("#editor-total", "–")
    page.press("Save")
    page.expect("#editor-form .problem", "The shop does not answer; try again in a moment.")
    assert counter.order(1)["revision"] == 1

    page.run("window.failsPreviews = false")
    page.press("Save")
    page.expect("#editor-form .problem", "There was no total yet; check the total and save again.")
    page.expect("#editor-total", "£24.00")
    assert counter.order(1)["revision"] == 1
    page.press("Save")
    page.expect(SUMS, "Total £24.00", "To pay £24.00")


def test_the_editor_says_what_an_override_overfills(counter):
    for _ in range(4):
        counter.place(days=1)
    page = counter.open(f"board/{counter.day(1)}")
    page.press("New order")
    page.press("Override")
    page.type({"Slot": "10:00–10:30, full"})
    page.expect("#editor-hint", "There is no room in that slot, but the override allows it.")


def test_a_regulars_details_keep_an_allergy_that_was_just_typed_and_a_long_history_gives_the_last_order(counter):
    counter.travel("2040-01-02")
    for _ in range(201):
        counter.place(allergies="old")
    counter.travel("2040-06-01")
    counter.place(allergies="sesame")
    page = counter.open("search")
    page.press("New order")
    page.type({"Allergies": "nuts", "Find a regular": "customer"})
    page.press("Details only: Test Customer")
    values = [page.control(name).get_property("value") for name in ["Phone", "Allergies", "Quantity, item 1"]]
    assert values == ["0117 496 0001", "nuts, sesame", "1"]
