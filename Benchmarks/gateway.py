"""The rows that go through cupcake-web: orders that wrk posts, and a tap that a second tablet is to show."""

import contextlib
import http.client
import json
import os
import pathlib
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator

import servers
from report import Line
from servers import BIN, HERE, Server, Timing
from stores import scratch

PROGRAM = BIN / "cupcake-web"
CONNECTIONS = 50
ROUTES = ["/api/cupcakes", "/api/orders"]
DIRECT = f"{CONNECTIONS}x1 direct"
TOKEN = "a-token-for-the-benchmark-only"
TAPS = 500

Medians = Callable[[Iterable[str], Callable[[str], Timing]], dict[str, Timing]]


def cpu_seconds(server: Server) -> float:
    """Unlike `Server.cpu_seconds`, this includes the threads that have ended."""
    user, system = pathlib.Path(f"/proc/{server.process.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def gateway_for(daemon: Server) -> Iterator[tuple[Server, str]]:
    """Gives the gateway and its address."""
    address = f"127.0.0.1:{servers.free_port()}"
    with scratch(daemon.directory) as directory:
        (directory / "token").touch(0o600)
        (directory / "token").write_text(TOKEN)
        command = [PROGRAM, "--endpoint", f"ipc://{daemon.socket}", "--listen", address]
        # All of wrk's orders come from one address, so the limit is counted but never reached.
        command += ["--orders-per-minute", 10**8, "--token-file", directory / "token"]
        with servers.started(command, directory, lambda _: "ready:" in (directory / "log").read_text()) as gateway:
            yield gateway, address


def post_orders(daemon: Server, route: str, seconds: float) -> tuple[Timing, float]:
    """Returns wrk's figures, and the gateway's CPU time an order in microseconds."""
    with gateway_for(daemon) as (gateway, address):
        # wrk takes only whole seconds.
        load = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{max(round(seconds), 1)}", "-s", str(HERE / "orders.lua")]
        figures = subprocess.check_output([*load, f"http://{address}{route}"], text=True).splitlines()[-1]
        cpu_time = cpu_seconds(gateway)
    orders = daemon.ask("status")["orders"]["accepted"]
    return Timing(*map(float, figures.split())), cpu_time / orders * 1e6


def lines(parent: pathlib.Path, seconds: float, medians: Medians) -> Iterator[Line]:
    cpu_times: dict[str, list[float]] = {route: [] for route in ROUTES}

    def measure(name: str) -> Timing:
        with scratch(parent) as directory, servers.cupcaked(directory) as daemon:
            if name == DIRECT:
                return daemon.load(f"{CONNECTIONS}x1", seconds)
            result, cpu_time = post_orders(daemon, name, seconds)
            cpu_times[name].append(cpu_time)
            return result

    results = medians([DIRECT, *ROUTES], measure)
    for route in ROUTES:
        title = f"{CONNECTIONS} connections to `{route}`"
        yield Line(title, "/s", results[route].rate, DIRECT, results[DIRECT].rate)
        yield Line(f"{title}, p99", "µs", results[route].p99, DIRECT, results[DIRECT].p99)
        yield Line(f"{title}, the gateway's CPU time an order", "µs", statistics.median(cpu_times[route]))


def send(line: http.client.HTTPConnection, method: str, path: str, body: object = None) -> None:
    text = None if body is None else json.dumps(body).encode()
    line.request(method, path, text, {"Authorization": f"Bearer {TOKEN}"})


def time_taps(daemon: Server) -> Timing:
    """One tablet starts each order. The other hears of it on its stream and then fetches it, as the counter does."""
    daemon.load("1x1", servers.PATIENCE, count=TAPS)
    waits = []
    with gateway_for(daemon) as (_, address), contextlib.ExitStack() as stack:
        tapping, listening, fetching = (
            stack.enter_context(contextlib.closing(http.client.HTTPConnection(address, timeout=60))) for _ in range(3)
        )
        send(listening, "GET", "/api/events/orders")
        events = (json.loads(line[5:]) for line in listening.getresponse() if line.startswith(b"data:"))
        assert next(events)["event"] == "snapshot"
        for number in range(1, TAPS + 1):
            began = time.monotonic()
            send(tapping, "PUT", f"/api/orders/{number}/status", {"status": "preparing"})
            send(fetching, "GET", f"/api/orders/{next(events)['number']}")
            order = json.load(fetching.getresponse())["order"]
            waits.append((time.monotonic() - began) * 1e6)
            assert (order["number"], order["status"]) == (number, "preparing")
            assert json.load(tapping.getresponse())["ok"]
    return Timing(0, statistics.median(waits), statistics.quantiles(waits, n=100)[-1], max(waits))


def tap_lines(parent: pathlib.Path, seconds: float, medians: Medians) -> Iterator[Line]:
    def measure(name: str) -> Timing:
        with scratch(parent) as directory, servers.cupcaked(directory) as daemon:
            return time_taps(daemon) if name == "tap" else daemon.load("1x1", seconds)

    tap, lone = medians(["tap", "lone order"], measure).values()
    yield Line("A tap reaching a second tablet", "µs", tap.median, "a lone order", lone.median)
    yield Line("The same, p99", "µs", tap.p99, "a lone order", lone.p99)
