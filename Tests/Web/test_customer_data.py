import pytest
from accessibility import serious_violations
from counter import DELIVERY
from gateway import MARKUP
from harness import until
from people import sign_in_as

FOUND, STATUS = ".found strong", ".staff-screen [role=status]"
MARIA = {"name": "Maria Müller", "phone": "0117 496 0123", "email": "maria@example.org"}


@pytest.fixture
def screen(counter, page, web, daemon):
    """Maria has orders that are settled (1), open (2), and unpaid under another name (3). They are ticked."""
    address = DELIVERY | {"streetAddress": "1 Older Street", "slot": None}
    counter.place(**MARIA, **address, allergies="sesame", note=f"Ring twice\n{MARKUP}", staffNote="Chatty")
    counter.amend(1, streetAddress="2 Newer Street", staffNote="A regular")
    cents = counter.order(1)["totalCents"]
    daemon.ok("order.pay", order=1, cents=cents, method="transfer", reference="MUELLER-77")
    counter.set_status(1, "delivered")
    daemon.ok("order.credit", order=1, cents=100, reason="One was squashed", refundMethod="cash")
    counter.place(**MARIA)
    counter.place(name="Mrs M", phone="+44 117 496 0123")
    counter.set_status(3, "delivered")
    counter.sell(name="Maria Lopez", phone="0117 496 0999")

    sign_in_as(page, web, "Olive", "owner")
    page.open("/settings#customers").type({"Name, phone": "maria\n"})
    page.expect(FOUND, "#1 Maria Müller", "#2 Maria Müller", "#4 Maria Lopez")
    assert not page.control("Erase").is_enabled(), "nothing is ticked unasked"
    page.press("#1")
    page.press("#2")
    page.press("Find their others")
    page.press("#3 Mrs M")
    return page


def test_a_customer_is_given_all_that_is_held_of_their_orders_and_nothing_of_anothers(screen, counter, tmp_path):
    screen.type({"Name, phone": "nobody\n"})
    screen.expect(FOUND, "#1 Maria Müller", "#2 Maria Müller", "#3 Mrs M")
    assert serious_violations(screen) == []
    screen.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    screen.press("Give a copy")
    screen.press("Download")
    file = tmp_path / "your-details.txt"
    text = until(lambda: file.exists() and file.read_text())
    held = [*MARIA.values(), "Mrs M", "1 Older Street", "2 Newer Street", "BS1 1ZZ", "sesame", MARKUP, "Chatty"]
    held += ["MUELLER-77", "One was squashed", "6 × Vanilla", "£18.00", "3 orders", "A regular"]
    assert [part for part in held if part not in text] == []
    assert [part for part in ["Lopez", "0999", counter.order(1)["id"], "undefined"] if part in text] == []
    assert serious_violations(screen) == []

    screen.press("Include the shop’s notes")
    printed = counter.printed_text(210)
    parts = ["Older", "ORDER3", "Chatty", "regular", "Download"]
    assert [part for part in parts if part in printed] == ["Older", "ORDER3"]


def test_erasing_leaves_open_orders_and_unpaid_ones_until_the_owner_says_so(screen, counter, daemon):
    def erased():
        return [order["number"] for order in daemon.orders() if order.get("erased")]

    screen.press("Erase")
    screen.expect(
        ":modal .note",
        "Still open, and so not erased: #2. Hand over or cancel first, and then come back.",
        "Money is not settled. #3: They owe £18.00. Once erased, nothing says whose it is.",
    )
    assert serious_violations(screen) == []
    screen.press("Erase for good")
    until(lambda: screen.texts(STATUS)[0].startswith("Erased #1. Not erased: #2, #3."))
    assert erased() == [1]

    counter.set_status(2, "cancelled")
    screen.press("Erase")
    screen.press("Erase #3 all the same")
    screen.press("Erase for good")
    screen.expect(FOUND, "#4 Maria Lopez")
    assert erased() == [1, 2, 3]
    files = b"".join(daemon.files().values())
    assert [word for word in ["Müller", "Older", "Newer", "Mrs M", "maria@", "Chatty"] if word.encode() in files] == []
