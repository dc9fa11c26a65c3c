"""Guards the speed of intake with a count, which unlike a time is the same on every machine."""

import itertools
import pathlib
import statistics
import subprocess
import sys

import zmq
from harness import BIN, connect

# An unoptimized build allocates in every generic loop, so its count follows the work done rather than the heap's use.
BUDGET = 680 if BIN.name == "debug" else 78
ORDERS = 300
ITEMS = [{"flavor": flavor, "quantity": 4} for flavor in ("Vanilla", "Chocolate", "Rainbow")]
ORDER = {"items": ITEMS, "name": "Test Customer", "streetAddress": "1 Example Street", "city": "Boston", "zip": "02201"}
TAX = {"default": "all", "classes": {"all": [{"name": "Sales tax", "percent": 8}]}}


def test_an_order_stays_within_its_budget_of_allocations(shop):
    counter, count = shop.directory / "counter.so", shop.directory / "count"
    source = pathlib.Path(__file__).with_name("count_allocations.c")
    subprocess.run(["clang", "-O2", "-shared", "-fPIC", source, "-o", counter], check=True)
    count.write_bytes(bytes(8))
    shop.configure({"storage": {"orderFiles": False}, "tax": TAX})
    shop.start(LD_PRELOAD=str(counter), ALLOCATION_COUNT=str(count))

    # One order at a time makes every batch the same, and the median leaves out timers and tables that grow.
    totals = []
    with connect(zmq.REQ, shop.endpoint) as socket:
        for number in range(ORDERS + 1):
            socket.send_json({"op": "order.place", "key": f"{number:036}", "order": ORDER})
            assert socket.recv_json()["order"]["number"] == number + 1
            totals.append(int.from_bytes(count.read_bytes(), sys.byteorder))
    each = statistics.median(after - before for before, after in itertools.pairwise(totals))
    assert each > 0, "the counter is not working"
    assert each <= BUDGET
