"""The measurements. Each method gives lines of the report; README.md explains them."""

import concurrent.futures
import dataclasses
import functools
import json
import pathlib
import random
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import gateway
import servers
import zmq
from report import Line
from servers import BIN, Server, Timing, timing, tool
from stores import Store, scratch, unused_number

Name = TypeVar("Name")
MIB = 1 << 20
# The orders in the store that a big one is compared with. A probe has to find something there.
FEW = 5000
# The most orders in a measurement with order files, which take much longer to write than the orders do to place.
MOST_FILES = 10_000
RESORT = dict(id="example", name="Example", country="Example", description="", imageCredit="", facilities=[])
RESORT_FIGURES = dict.fromkeys(["price", "size", "snowDepth", "elevation", "runs"], 1)


def security_for(directory: pathlib.Path, server_secret: str, client_key: str, role: str) -> dict[str, str]:
    """Writes the files of a daemon that admits one key, and returns its setting `security`."""
    (directory / "key").touch(0o600)
    (directory / "key").write_text(server_secret + "\n")
    (directory / "clients.json").write_text(json.dumps([{"name": "till-1", "role": role, "publicKey": client_key}]))
    return {"secretKeyFile": "key", "clientsFile": "clients.json"}


def until_files_are_written(server: Server, workload: str, seconds: float) -> Timing:
    """In a rush the order files fall behind, so the rate counts the time that they take to catch up."""
    began = time.monotonic()
    waits = server.load(workload, seconds, count=MOST_FILES)
    while (status := server.ask("status"))["orderFileLag"] > 0:
        time.sleep(0.01)
    return waits._replace(rate=status["orders"]["accepted"] / (time.monotonic() - began))


@dataclasses.dataclass(eq=False)
class Rows:
    directory: pathlib.Path
    rounds: int
    seconds: float
    sizes: list[int]
    subscribers: int
    systems: list[str]
    # Orders a second by workload and system, for the chart.
    rates: dict[str, dict[str, float]] = dataclasses.field(default_factory=dict)
    restarts: dict[tuple[str, int], tuple[float, float]] = dataclasses.field(default_factory=dict)

    def medians(self, names: Iterable[Name], measure: Callable[[Name], Timing]) -> dict[Name, Timing]:
        """The contenders take turns, so that a slow spell of the machine falls on them all.

        The order changes each round, since whoever follows the floor is slowed by its aftermath.
        """
        runs: dict[Name, list[Timing]] = {name: [] for name in names}
        for seed in range(self.rounds):
            for name in random.Random(seed).sample(list(runs), len(runs)):
                runs[name].append(measure(name))
        return {name: Timing(*map(statistics.median, zip(*timings, strict=True))) for name, timings in runs.items()}

    def intake(self, workload: str) -> Iterator[Line]:
        def measure(name: str) -> Timing:
            with scratch(self.directory) as directory, servers.system(name, directory) as server:
                if name == "cupcaked-files":
                    return until_files_are_written(server, workload, self.seconds)
                return server.load(workload, self.seconds)

        peers = self.medians(self.systems, measure)
        self.rates[workload] = {name: result.rate for name, result in peers.items()}
        ours = peers.pop("cupcaked")
        if files := peers.pop("cupcaked-files", None):
            yield Line(f"{workload} until the order files are written", "/s", files.rate, "files off", ours.rate)
        if not peers:
            yield Line(workload, "/s", ours.rate)
        for name, peer in peers.items():
            yield Line(workload, "/s", ours.rate, name, peer.rate)
        same_job = peers.get("redis-same-job")
        yield Line(f"{workload}, p99", "µs", ours.p99, "redis-same-job", same_job.p99 if same_job else None)

    def curve(self) -> Iterator[Line]:
        server_key, server_secret = (key.decode() for key in zmq.curve_keypair())
        client_key, client_secret = (key.decode() for key in zmq.curve_keypair())

        def measure(workload: str, transport: str) -> Timing:
            with scratch(self.directory) as directory:
                keys = [server_key] if transport == "CURVE" else []
                security = security_for(directory, server_secret, client_key, "staff") if keys else {}
                local = f"ipc://{directory}/requests"
                endpoint = local if transport == "ipc" else f"tcp://127.0.0.1:{servers.free_port()}"
                with servers.cupcaked(directory, listen=sorted({local, endpoint}), security=security):
                    command = [tool("load"), "libzmq", endpoint, "place", *workload.split("x"), self.seconds, 10**8, 0]
                    return timing(*command, *keys, CLIENT_SECRET_KEY=client_secret)

        for workload in "1x1", "4x128":
            plain = self.medians(["CURVE", "plain tcp", "ipc"], functools.partial(measure, workload))
            secure = plain.pop("CURVE")
            for name, other in plain.items():
                yield Line(f"{workload} with CURVE over tcp", "/s", secure.rate, name, other.rate)

    def gateway(self) -> Iterator[Line]:
        return gateway.lines(self.directory, self.seconds, self.medians)

    def tap(self) -> Iterator[Line]:
        return gateway.tap_lines(self.directory, self.seconds, self.medians)

    def restart(self, system: str, count: int) -> tuple[float, float]:
        """Seconds to the first reply, and peak resident bytes. Three rounds do, since these are slow and steady."""
        if (system, count) not in self.restarts:
            store = Store(self.directory, system, count)
            seconds, memory = zip(*(store.restart() for _ in range(min(self.rounds, 3))), strict=True)
            self.restarts[system, count] = statistics.median(seconds), statistics.median(memory)
        return self.restarts[system, count]

    def start(self) -> Iterator[Line]:
        for count in self.sizes:
            measure, ours = f"Start with {count:,} orders", self.restart("cupcaked", count)[0]
            store = Store(self.directory, "cupcaked", count)
            killed = statistics.median(store.restart_after_kill(self.seconds) for _ in range(min(self.rounds, 3)))
            snapshot = None
            if "redis-same-job" in self.systems:
                from_log = Store(self.directory, "redis-same-job", count).seconds["start from log"]
                yield Line(measure, "s", ours, "Redis, from its log", from_log)
                snapshot = self.restart("redis-same-job", count)[0]
            yield Line(measure, "s", ours, "Redis, from a snapshot", snapshot)
            yield Line(f"{measure}, killed in a rush", "s", killed, "Redis, from a snapshot", snapshot)

    def memory(self) -> Iterator[Line]:
        systems = [name for name in ("cupcaked", "redis-same-job") if name in self.systems]
        idle = {name: self.restart(name, 0)[1] for name in systems}

        def line(measure: str, unit: str, figures: dict[str, float]) -> Line:
            return Line(measure, unit, figures["cupcaked"], "Redis", figures.get("redis-same-job"))

        yield line("Memory with no orders", "MiB", {name: idle[name] / MIB for name in systems})
        for count in self.sizes:
            each = {name: (self.restart(name, count)[1] - idle[name]) / count for name in systems}
            yield line(f"Memory an order, at {count:,}", "B", each)

    def scale(self) -> Iterator[Line]:
        big, small = Store(self.directory, "cupcaked", max(self.sizes)), Store(self.directory, "cupcaked", FEW)
        at = f"at {big.count:,} orders"
        with big.copy() as big_server, small.copy() as small_server:
            daemons = {big: big_server, small: small_server}

            def probe(request: str, store: Store) -> Timing:
                return daemons[store].load("1x1", self.seconds, request, FEW // 2 // self.rounds, store.count)

            requests = {"get": "`order.get`", "duplicate": "A duplicate", "list": "A page of 100", "claim": "A claim"}
            for request, title in requests.items():
                result = self.medians(daemons, functools.partial(probe, request))
                yield Line(f"{title} {at}", "µs", result[big].median, f"{FEW:,} orders", result[small].median)

            def intake(is_big: bool) -> Timing:
                with scratch(self.directory) as directory, servers.cupcaked(directory) as empty:
                    return (big_server if is_big else empty).load("4x128", self.seconds, number=unused_number())

            rates = self.medians([True, False], intake)
        yield Line(f"4x128 {at}", "/s", rates[True].rate, "an empty store", rates[False].rate)
        yield Line(f"Longest pause, growing to {big.count:,}", "ms", big.seconds["pause"] * 1000)
        yield Line("Longest wait of an order meanwhile", "ms", big.seconds["longest wait"] * 1000)

    def scan(self) -> Iterator[Line]:
        store = Store(self.directory, "cupcaked", min(self.sizes))
        scans = {"nothing": [], "a search": ["export", "--search", "nobody"], "an export": ["export"]}

        def measure(server: Server, name: str) -> Timing:
            with concurrent.futures.ThreadPoolExecutor() as threads:
                intake = threads.submit(server.load, "50x1", self.seconds, number=unused_number())
                while scans[name] and not intake.done():
                    command = client_command(server, "order", *scans[name])
                    with servers.running(command, stdout=subprocess.DEVNULL) as scan:
                        while scan.poll() is None and not intake.done():
                            time.sleep(0.01)
                        assert not scan.returncode, f"{scan.args!r} failed"
                return intake.result()

        with store.copy() as server:
            during = self.medians(scans, functools.partial(measure, server))
        alone = during.pop("nothing")
        for name, result in during.items():
            yield Line(f"50x1 during {name} of {store.count:,}, p99", "µs", result.p99, "intake alone", alone.p99)

    def feed(self) -> Iterator[Line]:
        def measure(is_ours: bool) -> Timing:
            with scratch(self.directory) as directory:
                (directory / "resorts.json").write_text(json.dumps([RESORT | RESORT_FIGURES]))
                sockets = [directory / "requests", directory / "feed"]
                bare = [tool("publisher"), *(f"ipc://{path}" for path in sockets), self.subscribers]
                with (
                    servers.cupcaked(directory, resortsFile="resorts.json")
                    if is_ours
                    else servers.started(bare, directory)
                ):
                    return timing(tool("fanout"), *sockets, self.subscribers, 50)

        ours, bare = (result.median for result in self.medians([True, False], measure).values())
        yield Line(f"A favorite reaching {self.subscribers:,} subscribers", "µs", ours, "a bare publisher", bare)
        ours, bare = (result.median for result in self.medians([True, False], self.private_feed).values())
        yield Line("The same on a customer's private topic, with CURVE", "µs", ours, "a bare CURVE publisher", bare)

    def private_feed(self, is_ours: bool) -> Timing:
        (server_key, server_secret), (client_key, client_secret) = zmq.curve_keypair(), zmq.curve_keypair()
        keys = {"SERVER_KEY": server_key.decode(), "CLIENT_SECRET_KEY": client_secret.decode()}
        fanout = tool("fanout_curve")
        with scratch(self.directory) as directory:
            requests = f"tcp://127.0.0.1:{servers.free_port()}"
            if not is_ours:
                feed = f"tcp://127.0.0.1:{servers.free_port()}"
                command = [tool("publisher"), requests, feed, self.subscribers]
                with servers.started(command, directory, bool, {"SERVER_SECRET_KEY": server_secret.decode()}):
                    return timing(fanout, requests, feed, self.subscribers, 50, "favorites/shared/", **keys)
            (directory / "resorts.json").write_text(json.dumps([RESORT | RESORT_FIGURES]))
            with (
                servers.cupcaked(
                    directory,
                    resortsFile="resorts.json",
                    listen=[f"ipc://{directory}/requests", requests],
                    feed=[],
                    security=security_for(directory, server_secret.decode(), client_key.decode(), "customer"),
                ),
                zmq.Context.instance().socket(zmq.REQ) as line,
            ):
                line.curve_serverkey, line.curve_publickey, line.curve_secretkey = server_key, client_key, client_secret
                line.linger, line.rcvtimeo = 0, 60_000
                line.connect(requests)
                line.send_json({"op": "hello"})
                hello = json.loads(line.recv())
                private = hello["favoritesTopic"], hello["favoritesKey"]
                return timing(fanout, requests, hello["feed"], self.subscribers, 50, *private, **keys)

    def process(self) -> Iterator[Line]:
        def milliseconds(command: list[str]) -> float:
            began = time.monotonic()
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
            return (time.monotonic() - began) * 1000

        with scratch(self.directory) as first, servers.cupcaked(first, files=True) as daemon:
            with scratch(self.directory) as second, servers.redis(second) as redis:
                commands = [client_command(daemon, "menu"), ["redis-cli", "-s", str(redis.socket), "ping"]]
                runs = [list(map(milliseconds, commands)) for _ in range(20 * self.rounds)]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        yield Line("`cupcake menu` as a process", "ms", ours, "`redis-cli ping`", theirs)
        yield Line("The size of `cupcake`", "MB", (BIN / "cupcake").stat().st_size / 1e6)

    def idle(self) -> Iterator[Line]:
        def percent(name: str) -> float:
            with scratch(self.directory) as directory, servers.system(name, directory) as server:
                server.load("1x1", self.seconds, count=10)
                time.sleep(self.seconds)
                before, span = server.cpu_seconds(), self.seconds * self.rounds
                time.sleep(span)
                return (server.cpu_seconds() - before) / span * 100

        yield Line("Idle CPU", "% of a core", percent("cupcaked-files"), "Redis", percent("redis-same-job"))


def client_command(server: Server, *words: str) -> list[str]:
    return [str(BIN / "cupcake"), "--endpoint", f"ipc://{server.socket}", *words]
