import csv

from accessibility import serious_violations
from browser import PHONE, TABLETS
from counter import DELIVERY
from harness import until

A4, ROLL = 210, 80
OVERFLOW = """
    const boxes = [...document.querySelectorAll("html, :modal, .dialog-middle")];
    return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
"""


def assert_prints(counter, wanted, unwanted):
    for width in [A4, ROLL]:
        text = counter.printed_text(width)
        parts = [*wanted, *unwanted, "New order", "Print", "Sign out"]
        assert [part for part in parts if part.replace(" ", "") in text] == wanted, (width, text)


def test_any_days_bake_sheet_and_deliveries_and_an_orders_slips_print(counter, daemon):
    items = [{"flavor": "Chocolate", "quantity": 4, "extraFrosting": True, "extras": ["Candle"]}]
    counter.place(days=2, slot="14:00", items=items, allergies="nuts", **DELIVERY)
    counter.place(days=2, **DELIVERY), counter.place(days=2), counter.place(days=-1)
    daemon.ok("order.pay", order=2, cents=2100, method="card")
    page = counter.open("bake-sheet")
    page.expect("#view-summary", "6 cakes still to bake, with 1 late order")
    page.press("Pistachio")
    until(page.control("Pistachio").is_selected)
    assert daemon.ok("menu.get")["menu"]["flavors"][3]["soldOut"]
    counter.set_value("Day to show", counter.day(2))
    page.expect("#sheet tbody tr", "Chocolate Extra frosting: 4 · Candle: 4 1 4", "Vanilla 2 12")
    assert_prints(counter, ["Example Bakery", "Candle: 4", "nuts #1: 4 Chocolate"], ["Sold out"])

    page.press("Deliveries")
    page.expect(".stop :is(h2, strong)", "10:00", "Nothing to collect", "14:00", "Collect £18.80")
    assert_prints(counter, ["Bristol BS1 1ZZ", "0117 496 0001", "Collect £18.80"], ["#3"])

    page.run("window.printed = 0; window.print = () => printed++")
    page.press("Open #1")
    page.press("Print ticket")
    assert_prints(counter, ["#1", "Allergies: nuts", "Extra frosting, Candle"], ["#2", "VAT"])
    page.press("Print receipt")
    assert_prints(counter, ["Receipt for order 1", "Includes VAT 20% £3.13", "To pay £18.80"], ["#2", "History"])
    assert page.run("return printed") == 2


def test_takings_show_each_part_and_download_without_formulas(counter, daemon, tmp_path):
    counter.place(), counter.place(days=-1, items=[{"flavor": "Oat Flapjack", "quantity": 10}])
    daemon.ok("order.pay", order=1, cents=1800, method='=1+1,"x";=2; @3')
    page = counter.open("takings")
    page.expect("#takings-figures dd", "£43.00", "2", "16", "£0.00", "£0.00", "£3.00")
    page.expect("#by-flavor tbody tr", "Oat Flapjack 10 £25.00", "Vanilla 6 £18.00")
    page.expect(":is(#by-tax, #by-method) tbody tr", "VAT 20% £3.00", '=1+1,"x";=2; @3 £18.00')
    page.expect(".bar span", "£43.00")
    page.type({"Count orders": "By day due"})
    page.expect(".bar span", "£25.00", "£18.00")

    page.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page.press("Download CSV")
    [file] = until(lambda: list(tmp_path.glob("takings-*.csv")))
    rows = list(csv.DictReader(until(lambda: file.read_text("utf-8-sig")).splitlines()))
    assert [(row["section"], row["name"], row["amount"]) for row in rows] == [
        ("day", "", "25.00"),
        ("day", "", "18.00"),
        ("flavor", "Oat Flapjack", "25.00"),
        ("flavor", "Vanilla", "18.00"),
        ("tax", "VAT 20%", "3.00"),
        ("payment", '\'=1+1,"x";\'=2;\' @3', "18.00"),
    ]


def test_every_view_is_accessible_and_fits_a_phone_and_a_tablet(counter, daemon):
    page = counter.open()
    counter.place(days=-1, allergies="nuts", note="W" * 200, name="W" * 200, **DELIVERY)
    counter.place(), counter.place(), counter.place()
    page.expect("#view-summary", "Today: 4 orders, 24 cakes")
    daemon.ok("order.pay", order=1, cents=100, method="cash")
    counter.set_status(1, "preparing"), counter.set_status(2, "ready"), counter.set_status(3, "cancelled")
    counter.amend(4, note="A new note")

    def check(content):
        until(lambda: page.texts(content))
        for size in [*TABLETS, PHONE]:
            page.emulate(size)
            assert page.run(OVERFLOW) == 0, (content, size)
        assert serious_violations(page) == [], content

    check("#news .changed")
    for control, content in [("Bake sheet", "#sheet"), ("Deliveries", ".stop"), ("Takings", ".bar")]:
        page.press(control)
        check(content)
    page.press("Search")
    for control, content in [("Unpaid", ".result"), ("Open #1", "#history"), ("Refund", "#discount-offer")]:
        page.press(control)
        check(content)
    page.press("Back")
    page.press("Amend")
    page.press("Add custom item")
    page.press("Save")
    check("#editor-form .fault")
