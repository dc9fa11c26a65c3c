"""The `gateway` row: orders posted to cupcake-web by wrk, against as many clients of the daemon itself."""

import os
import pathlib
import statistics
import subprocess
from collections.abc import Callable, Iterable, Iterator

import servers
from report import Line
from servers import BIN, HERE, Server, Timing
from stores import scratch

PROGRAM = BIN / "cupcake-web"
CONNECTIONS = 50
ROUTES = ["/api/cupcakes", "/api/orders"]
DIRECT = f"{CONNECTIONS}x1 direct"

Medians = Callable[[Iterable[str], Callable[[str], Timing]], dict[str, Timing]]


def cpu_seconds(server: Server) -> float:
    """Unlike `Server.cpu_seconds`, this includes the threads that have ended."""
    user, system = pathlib.Path(f"/proc/{server.process.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def post_orders(daemon: Server, route: str, seconds: float) -> tuple[Timing, float]:
    """Returns wrk's figures, and the gateway's CPU time an order in microseconds."""
    address = f"127.0.0.1:{servers.free_port()}"
    # All of wrk's orders come from one address, so the limit is counted but never reached.
    command = [PROGRAM, "--endpoint", f"ipc://{daemon.socket}", "--listen", address, "--orders-per-minute", 10**8]
    with scratch(daemon.directory) as directory:
        with servers.started(command, directory, lambda _: "ready:" in (directory / "log").read_text()) as gateway:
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
