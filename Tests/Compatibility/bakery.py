"""What release 1.1 added: items, tax, slots, amendments, payments and consumers. It follows `history.py`."""

from history import FUTURE, PAST, SETTINGS
from transcript import CUSTOMER, op

BAKERY_SETTINGS = SETTINGS | {
    "menu": SETTINGS["menu"]
    | {"extras": [{"name": "Candle", "cents": 20}], "quantityDiscounts": [{"from": 24, "percent": 12.5}]},
    "tax": {
        "included": True,
        "default": "standard",
        "classes": {"standard": [{"name": "VAT", "percent": 20}], "low": [{"name": "VAT", "percent": 5}], "zero": []},
    },
    "shop": SETTINGS["shop"]
    | {
        "timeZone": "UTC",
        "handovers": ["delivery", "pickup"],
        "deliveryTaxClass": "low",
        "deliveryZones": ["011", {"codes": ["022"], "feeCents": 450, "minimumCents": 1000}],
        "slots": [{"handover": "pickup", "from": "09:00", "until": "10:00", "minutes": 30, "maxOrders": 1}],
    },
}
BOX = [
    {"flavor": "Vanilla", "quantity": 18, "addSprinkles": True},
    {"flavor": "Rainbow", "quantity": 7, "extraFrosting": True, "extras": ["Candle"]},
]
TIER = {"name": "Silver tier", "quantity": 1, "unitCents": 4999, "taxClass": "zero"}
FAR_AWAY = {"streetAddress": "2 Example Street", "city": "Boston", "zip": "02201"}


def order_for(role):
    contact = {"name": f"{role.title()} Patron", "phone": "+1 617 555 0100", "email": f"{role}@example.com"}
    return {"items": BOX, "dueDate": FUTURE, "allergies": "nuts\nsesame"} | contact


PICKUP = order_for("pickup") | {"handover": "pickup", "slot": "09:30"}
FORGOTTEN = order_for("forgotten") | FAR_AWAY | {"items": [*BOX, TIER]}
AMENDMENT = {"revision": 1, "key": "amend", "changes": {"items": [*BOX, TIER], "discount": {"cents": 333}}}
PAYMENT = {"cents": 3000, "method": "card", "reference": "slip 7", "key": "pay"}


def write(shop):
    """Returns the orders by the part that they play."""
    late = order_for("owing") | FAR_AWAY | {"dueDate": PAST}
    orders = {
        "pickup": shop.ok("order.place", key="pickup", order=PICKUP, **CUSTOMER)["order"],
        "amended": shop.ok("order.place", imported=True, order=order_for("amended") | FAR_AWAY)["order"],
        "forgotten": shop.ok("order.place", key="forgotten", order=FORGOTTEN)["order"],
        "owing": shop.ok("order.place", override=True, order=late)["order"],
    }
    amended, forgotten = orders["amended"]["number"], orders["forgotten"]["number"]
    shop.ok("order.amend", order=amended, **AMENDMENT)
    shop.ok("order.pay", order=amended, **PAYMENT)
    shop.ok("order.refund", order=amended, cents=500, method="cash")
    shop.ok("order.update", order=orders["owing"]["number"], status="delivered", override=True)
    shop.ok("order.amend", order=forgotten, revision=1, changes={"note": "Side door"})
    shop.ok("order.pay", order=forgotten, **PAYMENT)
    shop.ok("order.update", order=forgotten, status="cancelled")
    shop.ok("order.erase", order=forgotten)
    for consumer in ["books", "gone"]:
        events = shop.ok("events.read", consumer=consumer, limit=3)["events"]
        shop.ok("events.ack", consumer=consumer, through=events[-1]["cursor"])
    shop.ok("events.forget", consumer="gone")
    return orders


def reads(orders):
    for order in orders.values():
        yield op("order.history", order=order["number"])
    yield op("order.list", unpaid=True, handover="delivery", dueBefore=FUTURE)
    yield op("report.get", by="due", since=FUTURE)
    yield op("slots.list", handover="pickup", since=FUTURE, until=FUTURE)
    yield op("events.consumers")
    yield op("events.read", after=0, limit=1000)
    yield op("events.read", consumer="books", limit=2)


def changes(orders):
    """None of these changes a figure that depends on the day on which the transcript is replayed."""
    amended = orders["amended"]["number"]
    yield op("order.place", key="pickup", order=PICKUP, **CUSTOMER)
    yield op("order.place", key="forgotten", order=FORGOTTEN)
    yield op("order.place", key="forgotten", order=FORGOTTEN | {"name": "Another Patron"})
    yield op("order.amend", order=amended, **AMENDMENT)
    yield op("order.pay", order=amended, **PAYMENT)
    yield op("order.pay", order=amended, **PAYMENT | {"key": "too much", "cents": 1_000_000})
    yield op("order.amend", order=amended, revision=2, preview=True, changes={"items": [BOX[1], TIER]})
    yield op("order.amend", order=orders["pickup"]["id"], revision=1, changes={"slot": "09:00"}, **CUSTOMER)
    yield op("order.place", order=PICKUP | {"slot": "09:00"})
    yield op("order.quote", order=PICKUP | {"slot": "09:00"}, override=True)
    yield op("order.quote", order={"type": 0, "quantity": 3, "dueDate": FUTURE} | FAR_AWAY)
    yield op("events.forget", consumer="books")
