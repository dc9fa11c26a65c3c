import csv
import decimal
import re

from counter import A4
from harness import until

MIXED = [{"flavor": "Vanilla", "quantity": 5}, {"flavor": "Oat Flapjack", "quantity": 6}]
TAKEN = "#by-method :is(strong, tbody tr)"
SALES = "#by-rate :is(tbody, tfoot) tr"


def download(page, directory):
    directory.mkdir()
    page.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(directory))
    page.press("Download CSV")
    [file] = until(lambda: list(directory.glob("books-*.csv")))
    return until(lambda: file.read_text("utf-8-sig"))


def sums(text):
    rows = list(csv.DictReader(text.splitlines()))
    return [str(sum(decimal.Decimal(row[name] or 0) for row in rows)) for name in ["net", "tax", "amount"]]


def test_takings_lead_with_the_money_taken_on_the_day(counter, daemon):
    counter.travel("2040-03-30")
    counter.place(days=1, items=MIXED), counter.place(days=1)
    counter.travel("2040-03-31")
    counter.place(items=[{"flavor": "Oat Flapjack", "quantity": 2}])
    daemon.ok("order.pay", order=1, cents=3000, method="card")
    daemon.ok("order.pay", order=2, cents=1800, method="cash")
    daemon.ok("order.update", order=2, status="cancelled", keepCents=600)
    page = counter.open("takings")
    page.expect(TAKEN, "£48.00", "Card £30.00", "Cash £18.00")
    page.expect(SALES, "VAT 20% -£10.00 -£2.00 -£12.00", "0% £5.00 £0.00 £5.00", "Total -£5.00 -£2.00 -£7.00")
    assert page.texts("#basis")[0].startswith("Sales count on the day an order is placed")
    page.expect("#owed-to-shop :is(strong, button, li > span)", "£5.00", "#3 Test Customer", "£5.00")
    page.expect("#owed-by-shop :is(strong, button, li > span)", "£12.00", "#2 Test Customer", "£12.00")

    page.type({"Count sales": "By day paid"})
    page.expect(SALES, "VAT 20% £17.50 £3.50 £21.00", "0% £15.00 £0.00 £15.00", "Total £32.50 £3.50 £36.00")
    assert page.texts("#basis")[0].startswith("Sales count on the day they are paid for")
    page.type({"Count sales": "By day due", "Period": "Last 7 days"})
    page.expect(".bar span", "£41.00")
    page.expect("#by-flavor tbody th", "Oat Flapjack", "Vanilla")
    assert not page.control("Download CSV").is_enabled()
    for period, days in [
        ("Yesterday", "2040-03-30"),
        ("This month", "2040-03-01 to 2040-03-31"),
        ("Last month", "2040-02-01 to 2040-02-29"),
        ("This quarter", "2040-01-01 to 2040-03-31"),
        ("Last quarter", "2039-10-01 to 2039-12-31"),
    ]:
        page.type({"Period": period})
        page.expect("#view-summary", days)
    page.expect(TAKEN, "£0.00")
    page.press("Open #2")
    page.expect("#refund", "Refund")


def test_a_closed_month_is_unchanged_by_a_refund_in_the_next(counter, daemon, tmp_path):
    def january(name):
        page.type({"Period": "Last month"})
        page.expect(SALES, "VAT 20% £40.00 £8.00 £48.00", "Total £40.00 £8.00 £48.00")
        return counter.printed_text(A4), download(page, tmp_path / name)

    counter.travel("2040-01-30")
    counter.sell(items=[{"flavor": "Vanilla", "quantity": 10}]), counter.sell(method='=1+1,"x"')
    counter.travel("2040-02-05")
    page = counter.open("takings")
    printed, file = closed = january("before")
    assert sums(file) == ["40.00", "8.00", "48.00"] and '"\'=1+1,""x"""' in file
    assert "Taxnumber:GB000000000" in printed and "notended" not in printed

    daemon.ok("order.credit", order=1, cents=1200, refundMethod="card", reason="Late")
    daemon.ok("order.void", order=2, payment=0, method="cash")
    daemon.ok("order.refund", order=2, cents=100, method="cash")
    page.type({"Period": "This month"})
    page.expect(SALES, "VAT 20% -£10.00 -£2.00 -£12.00", "Total -£10.00 -£2.00 -£12.00")
    kinds = ["Credits, with their refunds 1 -£12.00 -£12.00", "Other refunds 1 £0.00 -£1.00", "Voids 1 £0.00 £0.00"]
    page.expect("#corrections :is(tbody, tfoot) tr", *kinds, "Total 3 -£12.00 -£13.00")
    by = daemon.ok("order.history", order=1)["events"][-1]["by"]
    assert page.texts("#corrections li")[0] == f"Credit on #1 Cost -£12.00 · Card -£12.00 Sun, Feb 5 · by {by} · Late"
    assert sums(download(page, tmp_path / "february")) == ["-10.00", "-2.00", "-13.00"]
    counter.assert_prints(["Money taken -£13.00", "has not ended", "To the shop £1.00"], ["Credit on #1", "by day"])
    assert len(re.findall(rb"/Type /Page\b", counter.pdf(A4, 297))) == 1
    assert january("after") == closed
    page.type({"Period": "This quarter"})
    counter.assert_fits_and_is_accessible("#corrections li")
