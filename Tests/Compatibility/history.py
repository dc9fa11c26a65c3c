"""Takes a shop through everything that leaves a kind of record in its journal, or a file in `set-aside`."""

import signal

import zmq
from harness import ORDER, until

CAPACITY = 200
SETTINGS = {
    "menu": {"maxQuantity": 300},
    "orders": {"aliases": {"extraIcing": "extraFrosting"}},
    "shop": {"dailyCapacity": CAPACITY, "closedDays": ["2099-01-02"], "deliveryZones": ["011"]},
}
# The kitchen takes nothing that is due after today, so these mean the same on whichever day a fixture is replayed.
PAST = "2020-01-02"
FUTURE = "2099-01-01"


def order_for(role):
    """Each has its own name, since a release's erasure also cleared what was set aside under the same name."""
    return ORDER | {"name": f"{role.title()} Customer", "dueDate": PAST}


def place(shop, role, **changes):
    return shop.ok("order.place", key=role, backdated=True, order=order_for(role) | changes)["order"]


def write(shop, settings):
    """Returns the orders by the part that they play, and leases by their order's part. The daemon is left running."""
    shop.configure(settings)
    shop.start()
    orders, leases = {}, {}

    abandon_a_claim(shop)
    orders["delivered"] = place(shop, "delivered", country="us", note="Two lines:\n“Crème” 🧁")
    shop.ok("kitchen.release", **claim(shop, waitSeconds=30))
    claim(shop, leaseSeconds=1)
    finished = claim(shop, waitSeconds=30)
    shop.ok("kitchen.finish", **finished)
    leases["delivered"] = finished["lease"]
    shop.ok("order.update", order=finished["order"], status="delivered")

    lose_an_order_to_a_restore(shop)
    lose_an_order_to_a_repair(shop)
    tear_the_last_write(shop)

    orders["erased"] = place(shop, "erased")
    shop.ok("order.update", order=orders["erased"]["id"], status="cancelled")
    shop.ok("order.erase", order=orders["erased"]["id"])
    orders["held"] = place(shop, "held", type=0)
    for _ in range(5):
        shop.ok("kitchen.release", **claim(shop))
    orders["ready"] = place(shop, "ready", type=1, extraFrosting=False)
    shop.ok("kitchen.finish", **claim(shop))
    orders["preparing"] = place(shop, "preparing", type=3, addSprinkles=True)
    leases["preparing"] = claim(shop, key="claim", leaseSeconds=86400)["lease"]
    orders["waiting"] = place(shop, "waiting")
    place(shop, "future", dueDate=FUTURE)
    orders["till"] = shop.ok("order.place", key="till", onBehalfOf="till-1", order=ORDER)["order"]

    edit_the_lists(shop)
    shop.ok("menu.soldOut", flavor="Strawberry", soldOut=True)
    return orders, leases


def claim(shop, **options):
    job = shop.ok("kitchen.claim", **options)
    return {"order": job["order"]["number"], "lease": job["lease"]}


def abandon_a_claim(shop):
    """Leaves a waiting claim whose caller has gone, so that the next order's first lease ends as `undelivered`."""
    with zmq.Context() as context, context.socket(zmq.DEALER) as worker:
        worker.connect(shop.endpoint)
        worker.send_json({"op": "kitchen.claim", "waitSeconds": 3600, "leaseSeconds": 1})
        worker.send_json({"op": "menu.get"})
        until(lambda: worker.poll(0))
    # The daemon has noticed the closed connection by the time it has served a later one.
    shop.ok("menu.get")


def lose_an_order_to_a_restore(shop):
    backup = shop.directory / "early-backup"
    shop.maintain("backup", backup)
    place(shop, "replaced")
    shop.stop()
    shop.maintain("restore", backup)
    shop.start()


def lose_an_order_to_a_repair(shop):
    place(shop, "damaged", note="intact")
    shop.stop()
    segment = max(shop.data.glob("journal/*.jsonl"))
    segment.write_bytes(segment.read_bytes().replace(b"intact", b"broken"))
    shop.maintain("repair")
    shop.start()


def tear_the_last_write(shop):
    shop.stop(signal.SIGKILL)
    with open(max(shop.data.glob("journal/*.jsonl")), "ab") as segment:
        segment.write(b'{"v":1,"seq":')
    shop.start()


def edit_the_lists(shop):
    for resort in ["snowbird", "les-arcs", "la-plagne"]:
        shop.ok("favorites.add", resort=resort)
    shop.ok("favorites.remove", resort="les-arcs")
    shop.ok("favorites.add", resort="deer-valley", user="till-1")
    for name in ["Club", "Pastrami", "Egg"]:
        sandwich = {"id": name.lower(), "name": name, "ingredientCount": len(name), "isSpicy": name == "Pastrami"}
        shop.ok("sandwiches.put", sandwich=sandwich)
    shop.ok("sandwiches.move", sandwich="egg", before="club")
    shop.ok("sandwiches.remove", sandwich="club")
