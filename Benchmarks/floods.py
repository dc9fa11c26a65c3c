"""The `floods` row: the daemon's peak memory, and the longest wait of staff, while one caller does its worst."""

import contextlib
import datetime
import itertools
import json
import pathlib
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import servers
import zmq
from report import Line
from rows import MIB, Rows
from servers import Server
from stores import scratch

MOST_MIB = 256
MOST_WAIT_MS = 1000
CUSTOMER = {"name": "Test Customer", "handover": "pickup"}
SLOTS = [{"handover": "delivery", "from": "00:00", "until": "24:00", "minutes": 5, "maxOrders": 9}]
SETTINGS = {"menu": {"maxQuantity": 1000}, "shop": {"handovers": ["pickup", "delivery"], "slots": SLOTS}}

Request = dict[str, object]


def order_of(items: int) -> Request:
    item = {"flavor": "Chocolate", "quantity": 3, "extraFrosting": True, "addSprinkles": True}
    return {"op": "order.place", "order": {"items": [item] * items} | CUSTOMER}


class Flood:
    """A daemon, the customers' connections to it over tcp, and a member of staff who times payments on ipc."""

    def __init__(self, server: Server, endpoint: str, lines: contextlib.ExitStack) -> None:
        self.server, self.endpoint, self.lines = server, endpoint, lines
        self.longest_wait = 0.0

    def ok(self, request: Request) -> Any:
        """Asks on ipc, and again for as long as the daemon is busy."""
        arguments = {key: request[key] for key in request if key != "op"}
        while not (reply := self.server.ask(str(request["op"]), **arguments))["ok"]:
            assert reply["error"]["code"] == "busy", reply
        return reply

    def pipeline(self, requests: Iterable[Request], endpoint: str | None = None) -> "zmq.Socket[bytes]":
        """Sends the requests on a new connection, which takes in hardly any of their replies until it is read."""
        line: zmq.Socket[bytes] = self.lines.enter_context(zmq.Context.instance().socket(zmq.DEALER))
        line.linger, line.sndhwm, line.rcvhwm, line.rcvbuf = 0, 0, 1, 4096
        line.connect(endpoint or self.endpoint)
        for request in requests:
            line.send(json.dumps(request).encode())
        return line

    def time_staff(self, seconds: float) -> None:
        """Places an order and pays for it, again and again."""
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            number = self.timed(order_of(1))["order"]["number"]
            self.timed({"op": "order.pay", "order": number, "cents": 100, "method": "cash"})

    def timed(self, request: Request) -> Any:
        began = time.monotonic()
        reply = self.ok(request)
        self.longest_wait = max(self.longest_wait, time.monotonic() - began)
        return reply


def amended_order(flood: Flood, seconds: float) -> None:
    order = flood.ok(order_of(20))["order"]["id"]
    for revision in range(1, 101):
        flood.ok({"op": "order.amend", "order": order, "revision": revision, "changes": {"note": f"{revision}"}})
    flood.pipeline(itertools.repeat({"op": "order.get", "order": order}, 20_000))
    flood.time_staff(seconds)


def payments(flood: Flood, seconds: float) -> None:
    number = flood.ok(order_of(20))["order"]["number"]
    payment = {"op": "order.pay", "order": number, "cents": 1, "method": "cash"}
    flood.pipeline((payment | {"key": f"{index}"} for index in range(1000)), f"ipc://{flood.server.socket}")
    flood.time_staff(seconds)


def stalled_disk(flood: Flood, seconds: float) -> None:
    """Staff's wait is timed from when the disk answers again."""
    stall = flood.server.directory / "stall"
    stall.touch()
    try:
        flood.pipeline(itertools.repeat(order_of(50), 20_000))
        while flood.ok({"op": "status"})["requests"] < 20_000:
            time.sleep(0.1)
    finally:
        stall.unlink()
    flood.time_staff(seconds)


def slots(flood: Flood, seconds: float) -> None:
    until = datetime.date.today() + datetime.timedelta(days=90)
    for _ in range(95):
        flood.pipeline(itertools.repeat({"op": "slots.list", "handover": "delivery", "until": str(until)}, 20))
    flood.time_staff(seconds)


FLOODS: dict[str, Callable[[Flood, float], None]] = {
    "20,000 reads of an order with 100 amendments": amended_order,
    "1,000 payments on one order": payments,
    "20,000 orders of 50 items, with the disk stalled": stalled_disk,
    "95 connections that ask for 288 slots a day": slots,
}


def stalling(directory: pathlib.Path) -> dict[str, str]:
    """The environment in which every sync waits for as long as the directory has a file named `stall`."""
    library = directory / "faults.so"
    source = servers.HERE.parent / "Tests/EndToEnd/faults.c"
    subprocess.run(["clang", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    return {"LD_PRELOAD": str(library), "FAULTS": str(directory)}


def floods(rows: Rows) -> Iterator[Line]:
    for title, run in FLOODS.items():
        with scratch(rows.directory) as directory, contextlib.ExitStack() as stack:
            endpoint = f"tcp://127.0.0.1:{servers.free_port()}"
            settings = SETTINGS | {"listen": [f"ipc://{directory}/requests", endpoint]}
            server = stack.enter_context(servers.cupcaked(directory, True, stalling(directory), **settings))
            flood = Flood(server, endpoint, stack)
            run(flood, rows.rounds * rows.seconds)
            # A flood that is refused for some fault of its own would measure nothing.
            refusals = flood.ok({"op": "status"})["refusals"]
            assert sum(refusals.values()) - refusals.get("busy", 0) <= (900 if run is payments else 0), refusals
            yield Line(f"{title}: peak memory", "MiB", server.peak_bytes() / MIB, "the limit", MOST_MIB)
            yield Line("Staff's longest wait meanwhile", "ms", flood.longest_wait * 1000, "the limit", MOST_WAIT_MS)
