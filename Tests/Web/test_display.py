"""Money and postal codes, as the pages show them."""

import pytest
from harness import ORDER


# Browsers give IQD and ALL no decimals, but ISO 4217 gives them three and two.
@pytest.mark.parametrize(
    "currency, each, total",
    [("JPY", "¥300", "¥900"), ("IQD", "0.300 IQD", "0.900 IQD"), ("ALL", "3.00 ALL", "9.00 ALL")],
)
def test_amounts_have_their_currencys_decimals(page, daemon, currency, each, total):
    daemon.configure({"menu": {"currency": currency, "cakeCents": 300}})
    daemon.ok("reload")
    page.open("/").press("Add Vanilla")
    page.expect("#total", total)
    page.expect(".tile.chosen .price", f"{each} each")
    order = daemon.place(type=0, quantity=3, extraFrosting=False)
    daemon.configure({})
    daemon.ok("reload")
    page.open(f"/order#{order['id']}").expect("#total", total)
    page.press("Cancel order")
    page.press("Cancel order")
    page.expect("h1", "This order is cancelled")
    page.expect(".bill dd", total, f"-{total}")


def test_an_order_and_a_quote_come_with_their_bill(web, daemon):
    def rows(reply):
        return [(row["kind"], row["label"], row["cents"], row["amount"]) for row in reply.json["bill"]]

    order = ORDER | {"type": 0, "quantity": 4}
    price = [("charge", "4 Vanilla with frosting at $3.00", 1200, "$12.00"), ("total", "Total", 1200, "$12.00")]
    assert rows(web.ask("POST", "/api/quotes", order)) == price
    assert rows(web.ask("POST", "/api/orders", order)) == [*price, ("balance", "To pay", 1200, "$12.00")]


def test_postal_codes_have_their_countrys_spacing(page, web, daemon):
    orders = [daemon.place(country="GB", zip="SW1A1ZZ"), daemon.place(country="CA", zip="K1A0B1")]
    for order in orders:
        for status in ["preparing", "ready"]:
            daemon.ok("order.update", order=order["id"], status=status)
    page.open(f"/order#{orders[0]['id']}").expect(".lines", "Test Customer 1 Example Street Springfield SW1A 1ZZ GB")
    page.sign_in("/kitchen").press("Deliveries")
    stops = [f"1 Example Street Springfield {zip}" for zip in ["K1A 0B1 CA", "SW1A 1ZZ GB"]]
    page.expect(".lines[data-slot=address]", *stops)
    assert web.get(f"/api/orders/{orders[0]['id']}").json["order"]["zip"] == "SW1A1ZZ"
