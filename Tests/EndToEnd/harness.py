"""Starts the real programs and talks to them with stock pyzmq, sharing no code with the product."""

import contextlib
import json
import os
import pathlib
import signal
import subprocess
import time

import zmq

ROOT = pathlib.Path(__file__).resolve().parents[2]
BIN = pathlib.Path(os.environ.get("CUPCAKE_BIN", ROOT / ".build/debug")).resolve()
# Data from other projects. The tests that read it are skipped if this directory does not exist.
OUTSIDE_DATA = pathlib.Path(os.environ.get("CUPCAKE_TEST_DATA") or ROOT / ".build/test-data").resolve()
PATIENCE = 60  # Seconds before a test gives up on something that should happen at once.

ORDER = {
    "type": 2,
    "quantity": 12,
    "extraFrosting": True,
    "name": "Test Customer",
    "streetAddress": "1 Example Street",
    "city": "Springfield",
    "zip": "01101",
}


def until(condition):
    """Waits for the condition to give something true, and returns that."""
    start = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - start
        assert waited < PATIENCE, "gave up waiting"
        # Looking takes a core from what is being waited for, so a long wait looks less often.
        time.sleep(min(0.01 + waited / 10, 0.1))
    return result


def connect(kind, endpoint, **options):
    socket = zmq.Context.instance().socket(kind)
    socket.linger = 0
    socket.rcvtimeo = PATIENCE * 1000
    for name, value in options.items():
        setattr(socket, name, value)
    socket.connect(endpoint)
    return socket


def scratch_environment(home):
    """An environment in which every default path of a program lies under the given directory."""
    folders = {"CONFIG_HOME": ".config", "DATA_HOME": ".local/share", "CACHE_HOME": ".cache"}
    folders |= {"STATE_HOME": ".local/state", "RUNTIME_DIR": ".local/state"}
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TZ": "UTC", "LANG": "C.UTF-8"}
    environment |= {f"XDG_{kind}": f"{home}/{folder}" for kind, folder in folders.items()}
    return environment | {name: value for name, value in os.environ.items() if name == "TSAN_OPTIONS"}


class Program:
    """A program that runs in the background, with a scratch directory for its home and its log.

    Programs that work together can share a directory and an environment, if their logs have different names.
    """

    def __init__(self, directory, log_name="log", environment=None):
        self.directory = pathlib.Path(directory)
        self.log_file = self.directory / log_name
        self.environment = scratch_environment(directory) if environment is None else environment
        self.process = None

    @property
    def log(self):
        return self.log_file.read_text(errors="replace")

    def spawn(self, command, environment=None, **options):
        """Returns at once. Both outputs go to the log, which starts afresh, unless Popen's options say otherwise."""
        with open(self.log_file, "w") as log:
            options = {"stdout": log, "stderr": log} | options
            self.process = subprocess.Popen(command, env=self.environment | (environment or {}), **options)
        return self

    def wait_until_ready(self, is_ready=None):
        """Waits for "ready:" in the log, or for the given condition. Fails with the log if the program ends first."""
        is_ready = is_ready or (lambda: "ready:" in self.log)
        until(lambda: is_ready() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def kill(self):
        """Does nothing to a program that is not running."""
        if self.process:
            self.stop(signal.SIGKILL)


class Daemon(Program):
    """A daemon in a directory of its own, which also stands in for the user's home."""

    def __init__(self, directory, settings=None):
        super().__init__(directory)
        self.data = self.directory / "data"
        self.config = self.directory / "cupcaked.json"
        self.endpoint = f"ipc://{directory}/requests.sock"
        self.feed = f"ipc://{directory}/feed.sock"
        self.configure(settings or {})

    def configure(self, settings):
        defaults = {"dataDirectory": "data", "listen": [self.endpoint], "feed": [self.feed]}
        self.config.write_text(json.dumps(defaults | settings))

    def start(self, prefix=(), **environment):
        return self.spawn([*prefix, BIN / "cupcaked", "--config", self.config], environment).wait_until_ready()

    def send(self, message, endpoint=None, **options):
        """One request over a fresh REQ socket. The message is bytes, or anything that JSON can hold."""
        with connect(zmq.REQ, endpoint or self.endpoint, **options) as socket:
            socket.send(message if isinstance(message, bytes) else json.dumps(message).encode())
            return socket.recv_json()

    def ask(self, op, **arguments):
        return self.send({"op": op, **arguments})

    def ok(self, op, **arguments):
        reply = self.ask(op, **arguments)
        assert reply["ok"], reply
        return reply

    def place(self, key=None, **changes):
        return self.ok("order.place", key=key, order=ORDER | changes)["order"]

    def run(self, program, *arguments, input="", **environment):
        """Runs one of the programs to its end, without a terminal."""
        return subprocess.run(
            [BIN / program, *map(str, arguments)],
            env=self.environment | {"CUPCAKE_ENDPOINT": self.endpoint} | environment,
            input=input,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def cupcake(self, *arguments, **options):
        return self.run("cupcake", *arguments, **options)

    def cupcaked(self, *arguments):
        return self.run("cupcaked", *arguments, "--config", self.config)

    def orders(self):
        found, after = [], 0
        while after is not None:
            page = self.ok("order.list", after=after, limit=1000)
            found, after = found + page["orders"], page["next"]
        return found

    def order_file(self, order):
        """The order's file, or None while there is none."""
        path = self.data / "orders" / order["placedAt"][:10] / f"{order['number']}.json"
        try:
            return json.loads(path.read_text())
        except FileNotFoundError:
            return None

    def files(self):
        return files_in(self.data)

    def memory(self, measure="VmRSS"):
        """In MiB."""
        status = pathlib.Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{measure}:")[1].split()[0]) / 1024


def files_in(directory):
    """Each file's bytes. It starts again if a running daemon renames a file on the way, so that none is missed."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with contextlib.suppress(FileNotFoundError):
            return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}
    raise AssertionError(f"the files in {directory} kept changing")


def code(reply):
    return "ok" if reply["ok"] else reply["error"]["code"]
