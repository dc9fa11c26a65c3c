"""What the daemon tells a service manager, and what `make install` lays out. `make test-service` has a real systemd."""

import contextlib
import fcntl
import hashlib
import json
import os
import signal
import socket
import subprocess

import pytest
import zmq
from harness import BIN, ORDER, PATIENCE, ROOT, connect, until

PING = {"WATCHDOG": "1"}
WATCHDOG = {"WATCHDOG_USEC": "90000"}
SILENCE = 0.5  # Seconds without a ping that count as their end. Over a dozen fit in it.


class Manager:
    """The datagram socket that systemd would listen on."""

    def __init__(self, address):
        self.address = address
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.socket.bind(address.replace("@", "\0"))

    def next(self, patience=PATIENCE):
        """The next message, or None if there is none in time."""
        self.socket.settimeout(patience)
        with contextlib.suppress(TimeoutError, BlockingIOError):
            return dict(line.split("=", 1) for line in self.socket.recv(4096).decode().splitlines())

    def unread(self):
        return list(iter(lambda: self.next(0), None))

    def launch(self, shop, log=subprocess.DEVNULL, **environment):
        environment = {"NOTIFY_SOCKET": self.address} | environment
        shop.spawn([BIN / "cupcaked", "--config", shop.config], environment, stderr=log)

    def start(self, shop, **options):
        self.launch(shop, **options)
        assert self.next() == {"STATUS": "Reading the journal"}
        assert self.next() == {"READY": "1", "STATUS": "Serving"}


@pytest.fixture
def manager(shop, request):
    made = Manager(getattr(request, "param", "") + f"{shop.directory}/notify")
    with made.socket:
        yield made


@contextlib.contextmanager
def holding(path):
    """Makes whoever opens the file wait, as a slow disk would. Gives a function that tells whether someone does."""
    previous = signal.signal(signal.SIGIO, signal.SIG_IGN)
    with open(path) as file:
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        yield lambda: fcntl.fcntl(file, fcntl.F_GETLEASE) != fcntl.F_WRLCK
    signal.signal(signal.SIGIO, previous)


def first_segment(shop):
    return min((shop.data / "journal").iterdir())


@pytest.mark.parametrize("manager", ["", "@"], ids=["path", "abstract"], indirect=True)
def test_it_is_ready_only_after_the_journal_is_read(daemon, manager):
    order = daemon.place()
    daemon.stop()
    with holding(first_segment(daemon)) as is_waiting:
        manager.launch(daemon)
        until(is_waiting)
        assert manager.unread() == [{"STATUS": "Reading the journal"}]
        assert not (daemon.directory / "requests.sock").exists()
    assert manager.next() == {"READY": "1", "STATUS": "Serving"}
    assert (daemon.directory / "requests.sock").is_socket() and (daemon.directory / "feed.sock").is_socket()
    assert daemon.ok("order.get", order=1)["order"] == order


def test_a_sighup_while_the_journal_is_read_waits_its_turn(daemon, manager):
    daemon.stop()
    with holding(first_segment(daemon)) as is_waiting:
        manager.launch(daemon)
        until(is_waiting)
        daemon.process.send_signal(signal.SIGHUP)
    assert [list(manager.next())[0] for _ in range(4)] == ["STATUS", "READY", "RELOADING", "READY"]


@pytest.mark.parametrize("fault, status", [("settings", 78), ("journal", 65)])
def test_a_start_that_needs_a_person_is_never_ready_nor_retried(daemon, manager, fault, status):
    daemon.place()
    daemon.stop()
    if fault == "settings":
        daemon.configure({"menus": {}})
    else:
        first_segment(daemon).write_bytes(first_segment(daemon).read_bytes().replace(b"Springfield", b"Shelbyville"))
    manager.launch(daemon)
    assert daemon.process.wait(PATIENCE) == status
    assert not any("READY" in message for message in manager.unread())
    unit = (ROOT / "systemd/cupcaked.service").read_text()
    assert str(status) in unit.partition("\nRestartPreventExitStatus=")[2].splitlines()[0].split()


@pytest.mark.parametrize("how", ["signal", "request"])
def test_every_reload_ends_ready_and_the_status_tells_how_it_went(shop, manager, how):
    manager.start(shop)
    failed = "Serving; the last reload failed"
    for cents, status, total in [(300, "Serving", 900), (-1, failed, 900), (1, "Serving", 3)]:
        shop.configure({"menu": {"cakeCents": cents}})
        if how == "signal":
            shop.process.send_signal(signal.SIGHUP)
        else:
            assert shop.ask("reload")["ok"] == (cents > 0)
        assert manager.next() == {"RELOADING": "1"}
        assert manager.next() == {"READY": "1", "STATUS": status}
        assert shop.ok("order.quote", order={"type": 0, "quantity": 3})["totalCents"] == total


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_it_says_that_it_is_stopping(shop, manager, how):
    manager.start(shop)
    assert shop.stop(how) == 0
    assert manager.unread() == [{"STOPPING": "1"}]


def test_an_idle_daemon_keeps_pinging(shop, manager):
    manager.start(shop, **WATCHDOG)
    assert [manager.next() for _ in range(5)] == [PING] * 5


@pytest.mark.parametrize("environment", [WATCHDOG | {"WATCHDOG_PID": "1"}, {"WATCHDOG_USEC": "soon"}, {}])
def test_there_are_no_pings_unless_they_are_asked_of_this_process(shop, manager, environment):
    manager.start(shop, **environment)
    shop.place()  # The first ping would be through the disk thread before this is.
    assert manager.unread() == []


def test_pings_stop_while_the_disk_thread_hangs(shop, manager, fault_library):
    manager.start(shop, LD_PRELOAD=str(fault_library), FAULTS=str(shop.directory), **WATCHDOG)
    (shop.directory / "stall").touch()
    with connect(zmq.REQ, shop.endpoint) as caller:
        caller.send_json(ORDER)
        until(lambda: shop.ok("status")["health"] == "stalled")
        manager.unread()
        assert manager.next(SILENCE) is None
        (shop.directory / "stall").unlink()
        assert caller.recv_json()["ok"]
    assert manager.next() == PING


def test_pings_stop_while_the_socket_thread_hangs(shop, manager, fault_library):
    manager.start(shop, LD_PRELOAD=str(fault_library), FAULTS=str(shop.directory), **WATCHDOG)
    (shop.directory / "stalling-statvfs").touch()
    with connect(zmq.REQ, shop.endpoint) as caller:
        caller.send_json({"op": "status"})  # It will block as it asks for the free space.
        until(lambda: manager.next(SILENCE) is None)
        assert manager.next(SILENCE) is None
        (shop.directory / "stalling-statvfs").unlink()
        until(lambda: manager.next() == PING)


def test_a_log_that_nobody_reads_holds_up_nothing(shop, manager):
    reading, writing = os.pipe()
    with open(reading, "rb", buffering=0) as log, open(writing, "wb", buffering=0) as filler:
        manager.start(shop, log=writing)
        until(lambda: b"ready:" in log.readline())
        filler.write(bytes(fcntl.fcntl(writing, fcntl.F_GETPIPE_SZ)))
        shop.ok("reload")
        assert shop.place()["number"] == 1
        assert shop.stop() == 0


def test_ready_is_sent_again_when_the_managers_socket_is_full(shop, manager):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as other:
        with contextlib.suppress(BlockingIOError):
            while True:
                other.sendto(b"OTHER=1", manager.address)
        manager.launch(shop)
        until((shop.directory / "requests.sock").exists)
        shop.place()
        until(lambda: manager.next() == {"READY": "1", "STATUS": "Serving"})


def test_a_low_descriptor_limit_is_warned_of(shop):
    assert "only 256 descriptors" in shop.start(prefix=["prlimit", "--nofile=256:256"]).log


def test_a_manager_that_is_gone_does_not_stop_the_shop(shop):
    shop.start(NOTIFY_SOCKET=f"{shop.directory}/nobody")
    assert shop.place()["number"] == 1
    until(lambda: "warning: " in shop.log and "/nobody" in shop.log)


FOR_THE_JOURNAL = ["<6>ready: ", "<3>the old settings", "<6>reloaded", "<4>restart the daemon"]
FOR_A_PERSON = ["cupcaked: ready: ", "cupcaked: error: the old", "cupcaked: reloaded", "cupcaked: warning: restart"]


@pytest.mark.parametrize("stream, starts", [("log", FOR_THE_JOURNAL), (".", FOR_A_PERSON), (None, FOR_A_PERSON)])
def test_log_lines_carry_a_priority_for_the_journal_only(shop, stream, starts):
    (shop.directory / "log").touch()
    status = (shop.directory / (stream or ".")).stat()
    shop.start(**({"JOURNAL_STREAM": f"{status.st_dev}:{status.st_ino}"} if stream else {}))
    shop.configure({"line\n<0>break": 1})
    assert not shop.ask("reload")["ok"]
    shop.configure({"storage": {"orderFiles": False}})
    shop.ok("reload")
    lines = [line for line in shop.log.splitlines() if "descriptors" not in line]
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts


def test_the_service_has_the_default_settings_but_for_its_places():
    defaults, service = (json.loads((ROOT / name / "cupcaked.json").read_text()) for name in ["Config", "systemd"])
    expected = defaults | {
        "dataDirectory": "/var/lib/cupcaked",
        "listen": ["ipc:///run/cupcaked/requests.sock"],
        "security": defaults["security"] | {"secretKeyFile": "server.key", "clientsFile": "clients.json"},
    }
    for name, value in service.items():
        assert value == ({key: expected[name][key] for key in value} if isinstance(value, dict) else expected[name])


def test_the_packaged_settings_are_as_released():
    """If they differ, dpkg stops an upgrade to ask each shop that has edited them which to keep."""
    digest = hashlib.sha256((ROOT / "systemd/cupcaked.json").read_bytes()).hexdigest()
    assert digest == "117158731153d9d881de98c01bc094a3e411f3e7b8bb21889d9ec28936a37756"


def test_installing_follows_the_prefix_and_keeps_the_settings(shop):
    stage = shop.directory / "a stage"
    environment = shop.environment | {"CUPCAKE_BIN": str(BIN), "DESTDIR": str(stage), "PREFIX": "/opt/shop"}
    subprocess.run([ROOT / "systemd/install", "cupcaked"], env=environment, check=True, umask=0o077)
    prefix, settings = stage / "opt/shop", stage / "etc/cupcaked/cupcaked.json"
    assert (prefix / "lib/systemd/system/cupcaked-backup.timer").exists()
    assert (
        "ExecStart=/opt/shop/bin/cupcaked backup" in (prefix / "lib/systemd/system/cupcaked-backup.service").read_text()
    )
    unit = (prefix / "lib/systemd/system/cupcaked.service").read_text()
    assert "\nExecStart=/opt/shop/bin/cupcaked " in unit and "\nExecReload=/opt/shop/bin/cupcake " in unit
    for path, command in {
        "man/man1/cupcake.1": "cupcake manual",
        "man/man8/cupcaked.8": "cupcaked manual",
        "bash-completion/completions/cupcake": "cupcake completions bash",
        "fish/vendor_completions.d/cupcake.fish": "cupcake completions fish",
        "zsh/site-functions/_cupcaked": "cupcaked completions zsh",
    }.items():
        assert (prefix / "share" / path).read_text() == shop.run(*command.split()).stdout != ""
    assert {path.stat().st_mode & 0o777 for path in stage.rglob("*")} == {0o755, 0o644}

    assert shop.cupcake("keys", "new", "--server", settings.with_name("server.key")).returncode == 0
    assert "is sound" in shop.run("cupcaked", "--config", settings, "--check-config").stdout
    settings.write_text("{}")
    subprocess.run([ROOT / "systemd/install", "cupcaked"], env=environment, check=True)
    assert settings.read_text() == "{}"
