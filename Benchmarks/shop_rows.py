"""The measurements of a shop's other work. Each function gives lines of the report; README.md explains them."""

import concurrent.futures
import contextlib
import datetime
import functools
import itertools
import json
import pathlib
import subprocess
import time
from collections.abc import Callable, Iterator

import servers
import zmq
from report import Line
from rows import Rows, client_command
from servers import Server, Timing
from stores import Store, scratch, unused_number

LATER = str(datetime.date.today() + datetime.timedelta(days=3))
CUSTOMER = {"name": "Test Customer", "streetAddress": "1 Example Street", "city": "Springfield", "zip": "01101"}
FLAT = {"type": 2, "quantity": 12, "dueDate": LATER} | CUSTOMER


def flat(rows: Rows) -> Iterator[Line]:
    def measure(is_flat: bool) -> Timing:
        with scratch(rows.directory) as directory, servers.cupcaked(directory) as server:
            if is_flat:
                return server.repeat({"op": "order.place", "key": "KEY", "order": FLAT}, "4x128", rows.seconds)
            return server.load("4x128", rows.seconds)

    rates = rows.medians([True, False], measure)
    yield Line("4x128 with a flat order of one flavor", "/s", rates[True].rate, "three items", rates[False].rate)


def cluster(rows: Rows) -> Iterator[Line]:
    def measure(is_node: bool) -> Timing:
        with scratch(rows.directory) as directory:
            with servers.cluster_node(directory) if is_node else servers.cupcaked(directory) as server:
                return server.load("4x128", rows.seconds)

    rates = rows.medians([True, False], measure)
    yield Line("4x128 on a local PostgreSQL", "/s", rates[True].rate, "the journal alone", rates[False].rate)


def counter(rows: Rows) -> Iterator[Line]:
    big = Store(rows.directory, "cupcaked", min(rows.sizes))
    small = Store(rows.directory, "cupcaked", big.count // 10)
    requests = {
        "An amendment": {"op": "order.amend", "order": "ORDER", "revision": 1, "changes": {"name": "New Name"}},
        "A payment": {"op": "order.pay", "order": "ORDER", "cents": 100, "method": "cash", "key": "KEY"},
        "A history": {"op": "order.history", "order": "ORDER"},
        "A day's board of 100": {"op": "order.list", "dueDate": LATER, "limit": 1000},
    }
    # Each round takes other orders, so that every amendment is an order's first.
    count = min(small.count // rows.rounds, 1000)
    with big.copy() as big_server, small.copy() as small_server:
        daemons = {big: big_server, small: small_server}
        for server in daemons.values():
            server.repeat({"op": "order.place", "order": FLAT}, "1x100", servers.PATIENCE, count=100)

        def probe(request: object, firsts: dict[Store, Iterator[int]], store: Store) -> Timing:
            return daemons[store].repeat(request, "1x1", rows.seconds, count, next(firsts[store]), store.count)

        for title, request in requests.items():
            firsts: dict[Store, Iterator[int]] = {store: itertools.count(0, count) for store in daemons}
            waits = rows.medians(daemons, functools.partial(probe, request, firsts))
            against = f"{small.count:,} orders"
            yield Line(f"{title} at {big.count:,} orders", "µs", waits[big].median, against, waits[small].median)


def fill_month(directory: pathlib.Path, count: int) -> None:
    """Spreads taxed orders over the 28 days before today, with a payment for every tenth."""
    [library] = pathlib.Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
    payment = {"op": "order.pay", "order": "ORDER", "cents": 1, "method": "cash"}
    for day in range(28):
        clock = {"LD_PRELOAD": str(library), "FAKETIME": f"-{28 - day}d", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
        first, last = count * day // 28, count * (day + 1) // 28
        with servers.cupcaked(directory, environment=clock) as server:
            server.repeat({"op": "order.place", "order": FLAT}, "4x128", servers.PATIENCE, count=last - first)
            server.repeat(payment, "4x128", servers.PATIENCE, count=(last - first) // 10, number=first, orders=last)


def books(rows: Rows) -> Iterator[Line]:
    big, small = min(rows.sizes), min(rows.sizes) // 10
    month = {"since": str(datetime.date.today() - datetime.timedelta(days=30)), "until": str(datetime.date.today())}
    requests = {
        "A month's report": {"op": "report.get"} | month,
        "The same by the day paid": {"op": "report.get", "by": "paid"} | month,
        "A page of 100 entries": {"op": "report.entries"} | month,
    }
    with contextlib.ExitStack() as stack:
        daemons = {}
        for count in big, small:
            directory = stack.enter_context(scratch(rows.directory))
            fill_month(directory, count)
            daemons[count] = stack.enter_context(servers.cupcaked(directory))
        for count, server in daemons.items():
            while server.ask("status")["uncheckedSegments"] > 0:
                time.sleep(0.1)
            report = server.ask("report.get", **month)
            assert (len(report["days"]), report["totals"][0]["orders"]) == (28, count), report["totals"]

        def probe(request: object, count: int) -> Timing:
            return daemons[count].repeat(request, "1x1", rows.seconds)

        for title, request in requests.items():
            waits = rows.medians(daemons, functools.partial(probe, request))
            yield Line(f"{title} at {big:,} orders", "µs", waits[big].median, f"{small:,} orders", waits[small].median)


def search(rows: Rows) -> Iterator[Line]:
    store = Store(rows.directory, "cupcaked", min(rows.sizes))
    with store.copy() as server:
        server.ask("order.place", order=FLAT | {"name": "Rare Visitor"})
        server.load("4x128", servers.PATIENCE, count=store.count // 100, number=unused_number())
        search = client_command(server, "order", "list", "--search", "rare visitor", "--json", "--newest-first")
        segments = [str(path) for path in server.directory.glob("data/journal/*.jsonl")]
        commands = {
            "all": search,
            "latest": [*search, "--limit", "1"],
            "grep": ["grep", "Rare Visitor", *segments],
        }

        def measure(name: str) -> Timing:
            began = time.monotonic()
            assert b"Rare Visitor" in subprocess.run(commands[name], capture_output=True, check=True).stdout
            return Timing(0, time.monotonic() - began, 0, 0)

        seconds = {name: result.median for name, result in rows.medians(commands, measure).items()}
    yield Line(f"All of a customer's orders among {store.count:,}", "s", seconds["all"], "`grep`", seconds["grep"])
    yield Line("Their latest, a hundredth of the way back", "s", seconds["latest"], "`grep`", seconds["grep"])


def beside_intake(server: Server, seconds: float, work: Callable[[], object]) -> tuple[float, float]:
    """How long the work took, and the worst p99 of intake at 50x1 in the spans of `seconds` that it lasted."""

    def timed() -> float:
        began = time.monotonic()
        work()
        return time.monotonic() - began

    with concurrent.futures.ThreadPoolExecutor() as threads:
        working = threads.submit(timed)
        waits: list[float] = []
        while not waits or not working.done():
            waits.append(server.load("50x1", seconds, number=unused_number()).p99)
        return working.result(), max(waits)


def events(rows: Rows) -> Iterator[Line]:
    store = Store(rows.directory, "cupcaked", min(rows.sizes))

    def catch_up(server: Server) -> None:
        with zmq.Context.instance().socket(zmq.REQ) as line:
            line.connect(f"ipc://{server.socket}")
            cursor = count = 0
            while count < store.count:
                line.send_json({"op": "events.read", "after": cursor, "limit": 1000})
                # Only the cursors are picked out, or else Python's parser would be what is measured.
                reply = line.recv()
                count += reply.count(b'"cursor":')
                cursor = json.JSONDecoder().raw_decode(reply.rpartition(b'"cursor":')[2].decode())[0]

    with store.copy() as server:
        began = time.monotonic()
        catch_up(server)
        yield Line(f"Reading {store.count:,} events", "/s", store.count / (time.monotonic() - began))
        alone = server.load("50x1", rows.seconds, number=unused_number()).p99
        seconds, p99 = beside_intake(server, rows.seconds, lambda: catch_up(server))
    yield Line("The same during intake at 50x1", "/s", store.count / seconds)
    yield Line("Intake's p99 meanwhile", "µs", p99, "intake alone", alone)


def erasure(rows: Rows) -> Iterator[Line]:
    store = Store(rows.directory, "cupcaked", 30_000)
    with store.copy() as server:

        def on_1000_orders(request: dict[str, str]) -> None:
            server.repeat(request | {"order": "ORDER"}, "4x250", servers.PATIENCE, count=1000, orders=store.count)

        on_1000_orders({"op": "order.update", "status": "cancelled"})
        alone = server.load("50x1", rows.seconds, number=unused_number()).p99
        seconds, p99 = beside_intake(server, rows.seconds, lambda: on_1000_orders({"op": "order.erase"}))
    yield Line("1,000 erasures among 30,000 orders, during intake at 50x1", "s", seconds)
    yield Line("Intake's p99 meanwhile", "µs", p99, "intake alone", alone)


ROWS = {row.__name__: row for row in (flat, cluster, counter, books, search, events, erasure)}
