"""Ways to run `cupcake` for longer than one call: in the background, on a terminal, and through a proxy."""

import contextlib
import fcntl
import functools
import json
import os
import pathlib
import pty
import re
import select
import shlex
import socket
import struct
import subprocess
import tempfile
import termios
import threading
import unicodedata

from harness import BIN, PATIENCE, ROOT, until

CAKES = ["--type", "chocolate", "--quantity", "12", "--frosting"]
ADDRESS = ["--name", "Test Customer", "--street", "1 Example Street", "--city", "Springfield", "--zip", "01101"]
PLACE = ["order", "place", *CAKES, *ADDRESS]


def output(daemon, *arguments, **options):
    """What a command that must succeed prints."""
    result = daemon.cupcake(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def reply(daemon, *arguments, **options):
    return json.loads(output(daemon, *arguments, "--json", **options))


def complaint(daemon, *arguments, status=1, **options):
    """What a command that must fail says. It prints no result."""
    result = daemon.cupcake(*arguments, **options)
    assert (result.returncode, result.stdout) == (status, ""), result.stderr
    return result.stderr


def typed(daemon, line):
    """What a command line that must succeed prints, with each run of spaces as one."""
    return re.sub(" +", " ", output(daemon, *shlex.split(line)))


def open_bakery(shop, time="2030-01-14 09:00"):
    """Starts the example bakery, or restarts it, with its clock at this time. The default is a Monday."""
    libraries = list(pathlib.Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
    assert libraries, "install Debian's libfaketime"
    if shop.process:
        assert shop.stop() == 0
    shop.configure(json.loads((ROOT / "Tests/EndToEnd/bakery.json").read_text()))
    return shop.start(LD_PRELOAD=str(libraries[0]), FAKETIME=f"@{time}:00", FAKETIME_DONT_FAKE_MONOTONIC="1")


@functools.cache
def has_line_editing():
    return b"libedit" in subprocess.check_output(["ldd", BIN / "cupcake"])


def cells(text):
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def serve_tcp(shop, **settings):
    """Starts the daemon on loopback tcp too, and returns the ports for requests and for the feed."""
    ports = free_ports(2)
    requests, feed = (f"tcp://127.0.0.1:{port}" for port in ports)
    shop.configure({"listen": [shop.endpoint, requests], "feed": [shop.feed, feed]} | settings)
    shop.start()
    return ports


class Running(subprocess.Popen):
    """`cupcake`, killed at the end of a `with`."""

    def __init__(self, daemon, arguments, environment, **options):
        environment = daemon.environment | {"CUPCAKE_ENDPOINT": daemon.endpoint} | environment
        super().__init__([BIN / "cupcake", *map(str, arguments)], env=environment, **options)

    def __exit__(self, *_):
        self.kill()
        self.wait()


class Background(Running):
    def __init__(self, daemon, *arguments, **environment):
        self.files = [tempfile.NamedTemporaryFile(dir=daemon.directory, delete=False) for _ in range(2)]
        with self.files[0] as out, self.files[1] as errors:
            super().__init__(daemon, arguments, environment, stdin=subprocess.DEVNULL, stdout=out, stderr=errors)

    def whole_lines(self, index):
        with open(self.files[index].name, "rb") as file:
            return b"".join(file.read().rpartition(b"\n")[:2]).decode()

    @property
    def out(self):
        return self.whole_lines(0)

    @property
    def err(self):
        return self.whole_lines(1)

    @property
    def events(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def started(self):
        assert until(lambda: self.out or self.poll() is not None) is not True, self.err
        return self


class Terminal(Running):
    """`cupcake` with a terminal for its input and both outputs."""

    def __init__(self, daemon, *arguments, columns=100, **environment):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        super().__init__(daemon, arguments, {"TERM": "xterm"} | environment, stdin=slave, stdout=slave, stderr=slave)
        os.close(slave)
        self.raw = b""
        self.seen = 0

    def __exit__(self, *_):
        super().__exit__()
        os.close(self.master)

    @property
    def text(self):
        return re.sub(r"\x1b\[\d*[mK]|\r", "", self.raw.decode(errors="replace"))

    def read(self):
        assert select.select([self.master], [], [], PATIENCE)[0], self.text
        try:
            self.raw += os.read(self.master, 65536)
        except OSError:  # How a terminal says that the program has ended.
            return False
        return True

    def wait_for(self, text):
        while text not in self.text[self.seen :]:
            assert self.read(), self.text

    def answer(self, question, answer):
        self.wait_for(question)
        # libedit shows the question before it takes the terminal over. Until then the kernel acts on control keys.
        until(lambda: not has_line_editing() or not termios.tcgetattr(self.master)[3] & termios.ICANON)
        self.seen = len(self.text)
        os.write(self.master, answer.encode() + b"\n")

    def finish(self):
        while self.read():
            pass
        return self.wait(PATIENCE)


def on_terminal(daemon, *arguments, **options):
    with Terminal(daemon, *arguments, **options) as terminal:
        assert terminal.finish() == 0, terminal.text
        return terminal


class Proxy:
    """Relays 127.0.0.2 to the same ports of 127.0.0.1. A client keeps the host that it dialled for the feed too."""

    def __init__(self, ports):
        self.endpoint = f"tcp://127.0.0.2:{ports[0]}"
        self.listeners = [socket.create_server(("127.0.0.2", port)) for port in ports]
        self.peers = {}
        self.silenced = set()
        self.loses = lambda data: False
        self.turned_away = 0
        self.running = True
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.running = False
        self.thread.join()
        for each in [*self.listeners, *self.peers]:
            each.close()

    def silence(self):
        """The present connections stay open, but carry nothing more."""
        self.silenced = set(self.peers)

    def run(self):
        while self.running:
            for source in select.select([*self.listeners, *(self.peers.keys() - self.silenced)], [], [], 0.05)[0]:
                if source in self.listeners:
                    self.accept(source)
                elif source in self.peers and source not in self.silenced:
                    self.relay(source)

    def accept(self, listener):
        client, _ = listener.accept()
        try:
            server = socket.create_connection(("127.0.0.1", listener.getsockname()[1]))
        except ConnectionError:
            # A daemon that is down refuses the connection, and one that dies just then resets it.
            self.turned_away += 1
            return client.close()
        self.peers |= {client: server, server: client}

    def relay(self, source):
        with contextlib.suppress(ConnectionError):
            if data := source.recv(65536):
                return None if self.loses(data) else self.peers[source].sendall(data)
        for each in (source, self.peers[source]):
            del self.peers[each]
            each.close()
