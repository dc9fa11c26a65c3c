"""Starts cupcaked and its peers, each in a directory of its own, and puts load on them."""

import contextlib
import dataclasses
import functools
import json
import os
import pathlib
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import zmq

HERE = pathlib.Path(__file__).resolve().parent
BIN = pathlib.Path(os.environ.get("CUPCAKE_BIN", HERE.parent / ".build/release")).resolve()
PATIENCE = 900  # Seconds for the slowest thing, which is Redis reading ten million orders.
SYSTEMS = ["cupcaked", "cupcaked-files", "redis-same-job", "redis-append", "beanstalkd", "floor"]


class Timing(NamedTuple):
    """Answers a second, and the waits for them in microseconds."""

    rate: float
    median: float
    p99: float
    longest: float


@functools.cache
def tool(name: str) -> pathlib.Path:
    """One of the C programs here, freshly compiled."""
    path = HERE.parent / ".build/benchmarks" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    command = ["clang", "-O2", "-Wall", "-Werror", f"{HERE / name}.c", "-o", str(path), "-lzmq", "-lsodium"]
    subprocess.run(command, check=True)
    return path


def timing(*command: object, **environment: str) -> Timing:
    return Timing(*map(float, subprocess.check_output(list(map(str, command)), env=environment).split()))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextlib.contextmanager
def running(command: Sequence[object], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@dataclasses.dataclass
class Server:
    directory: pathlib.Path
    process: "subprocess.Popen[bytes]"
    # How `load` is to speak to it, and what that takes.
    protocol: str = "zmtp"
    extra: Sequence[str] = ()
    start_seconds: float = 0

    @property
    def socket(self) -> pathlib.Path:
        return self.directory / "requests"

    def load(
        self, workload: str, seconds: float, request: str = "place", count: int = 10**8, number: int = 0
    ) -> Timing:
        """A workload such as 4x128 is four clients, each with 128 requests in flight."""
        shape = workload.split("x")
        return timing(tool("load"), self.protocol, self.socket, request, *shape, seconds, count, number, *self.extra)

    def repeat(
        self, request: object, workload: str, seconds: float, count: int = 10**8, number: int = 0, orders: int = 1
    ) -> Timing:
        """Sends cupcaked a request again and again, each with its own key. "ORDER" in it stands for one of `orders`."""
        text = json.dumps(request, separators=(",", ":")).replace('"ORDER"', "%2$ld")
        command = [tool("load"), "zmtp", self.socket, "custom", *workload.split("x"), seconds, count, number]
        return timing(*command, '{"requestId":%1$ld,' + text[1:].replace("KEY", "%1$036ld"), ORDERS=str(orders))

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"{self.process.args!r} ended or is stuck:\n{(self.directory / 'log').read_text()}")
            time.sleep(0.001)

    def ask(self, op: str, **arguments: object) -> Any:
        """cupcaked's reply."""
        with zmq.Context.instance().socket(zmq.REQ) as line:
            line.linger, line.reconnect_ivl = 0, 1
            line.connect(f"ipc://{self.socket}")
            line.send_json({"op": op} | arguments)
            self.until(lambda: line.poll(100))
            return line.recv_json()

    def redis(self, *words: str) -> str:
        return subprocess.check_output(["redis-cli", "-e", "-s", self.socket, *words], text=True).strip()

    def answers(self, question: bytes = b"", answer: bytes = b"") -> bool:
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as line:
            line.connect(str(self.socket))
            line.sendall(question)
            return not answer or line.recv(100).startswith(answer)
        return False

    def peak_bytes(self) -> int:
        """The most memory that it has held."""
        status = pathlib.Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024

    def cpu_seconds(self) -> float:
        threads = pathlib.Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@contextlib.contextmanager
def started(
    command: Sequence[object],
    directory: pathlib.Path,
    is_ready: Callable[[Server], object] = Server.answers,
    environment: dict[str, str] | None = None,
) -> Iterator[Server]:
    # What an earlier server left unwritten must not slow this one.
    os.sync()
    own = {
        name: str(directory)
        for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR")
    }
    variables = os.environ | own | (environment or {})
    began = time.monotonic()
    with open(directory / "log", "w") as log, running(command, stdout=log, stderr=log, env=variables) as process:
        server = Server(directory, process)
        server.until(lambda: is_ready(server))
        server.start_seconds = time.monotonic() - began
        yield server


def cupcaked(
    directory: pathlib.Path, files: bool = False, environment: dict[str, str] | None = None, **more: object
) -> contextlib.AbstractContextManager[Server]:
    settings = {
        "dataDirectory": "data",
        "listen": [f"ipc://{directory}/requests"],
        "feed": [f"ipc://{directory}/feed"],
        "storage": {"orderFiles": files},
        "tax": {"default": "all", "classes": {"all": [{"name": "Sales tax", "percent": 8}]}},
    }
    config = directory / "cupcaked.json"
    config.write_text(json.dumps(settings | more))
    return started(
        [BIN / "cupcaked", "--config", config], directory, lambda server: server.ask("hello")["ok"], environment
    )


@contextlib.contextmanager
def redis(directory: pathlib.Path, same_job: bool = True) -> Iterator[Server]:
    command = ["redis-server", "--port", 0, "--unixsocket", directory / "requests", "--dir", directory, "--save", ""]
    command += ["--appendonly", "yes", "--appendfsync", "always", "--auto-aof-rewrite-percentage", 0]
    with started(command, directory, lambda server: server.answers(b"PING\r\n", b"+PONG")) as server:
        server.protocol = "redis-script" if same_job else "redis-append"
        server.extra = [server.redis("script", "load", (HERE / "place.lua").read_text())]
        yield server


@contextlib.contextmanager
def beanstalkd(directory: pathlib.Path) -> Iterator[Server]:
    with started(["beanstalkd", "-l", f"unix:{directory}/requests", "-b", directory, "-f", 0], directory) as server:
        server.protocol = "beanstalk"
        yield server


@contextlib.contextmanager
def cluster_node(directory: pathlib.Path) -> Iterator[Server]:
    """cupcaked as the leader of a cluster, on a PostgreSQL of its own."""
    postgres = HERE.parent / "Scripts/postgres"
    # The database's user must be able to reach its directory.
    with tempfile.TemporaryDirectory() as home:
        subprocess.run([postgres, "start", home], check=True)
        try:
            cluster = {"database": f"host={home} dbname=cupcaked user=cupcaked", "node": "only"}
            with cupcaked(directory, cluster=cluster) as server:
                server.until(lambda: server.ask("hello")["cluster"]["isLeader"])
                yield server
        finally:
            subprocess.run([postgres, "pg_ctl", home, "-D", "data", "-s", "-m", "immediate", "stop"], check=True)


def system(name: str, directory: pathlib.Path) -> contextlib.AbstractContextManager[Server]:
    """One of SYSTEMS."""
    if name.startswith("cupcaked"):
        return cupcaked(directory, files=name == "cupcaked-files")
    if name.startswith("redis"):
        return redis(directory, same_job=name == "redis-same-job")
    if name == "beanstalkd":
        return beanstalkd(directory)
    return started([tool("floor"), f"ipc://{directory}/requests", directory / "records"], directory)
