"""A cluster on a PostgreSQL that is set up badly, is slow or hangs."""

import contextlib
import shutil
import socket
import tempfile
import threading
import time

import pytest
import zmq
from cluster_tools import Database
from harness import ORDER, code, connect, until
from test_cluster import database, node  # noqa: F401
from test_service import PING, WATCHDOG, Manager

# ruff: noqa: F811

WAITING_FOR_REPLICA = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture
def configure(database):
    """Changes the server's settings by a reload, until the test ends."""

    def apply(**settings):
        for name, value in settings.items():
            database.sql(f"ALTER SYSTEM SET {name} = '{value}'", user="postgres")
        database.sql("SELECT pg_reload_conf()", user="postgres")
        until(lambda: all(database.sql(f"SHOW {name}") == value for name, value in settings.items()))

    yield apply
    database.sql("ALTER SYSTEM RESET ALL", user="postgres")
    database.sql("SELECT pg_reload_conf()", user="postgres")
    until(lambda: database.sql("SHOW synchronous_standby_names") == "" and database.sql("SHOW fsync") == "on")


def problems(node):
    return " ".join(node.ok("status")["problems"])


def declines_to_lead(node, reason):
    until(lambda: reason in problems(node))
    assert "cluster.acceptDataLoss" in problems(node) and node.ok("status")["health"] == "failing"
    assert code(node.ask("order.place", order=ORDER)) == "busy"


def test_no_node_leads_with_fsync_off_unless_it_accepts_the_risk(node, configure):
    a = node("a").start().wait_to_lead()
    configure(fsync="off")
    declines_to_lead(a, "fsync off")
    b = node("b").start()
    declines_to_lead(b, "fsync off")
    b.stop()
    b.configure(b.settings | {"cluster": b.cluster | {"acceptDataLoss": True}})
    assert b.start().wait_to_lead().place()["number"] == 1


def test_no_node_leads_while_the_replica_is_asynchronous(node, database, configure):
    a = node("a").start().wait_to_lead()
    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        replica = Database(directory)
        shutil.chown(directory, database.directory.stat().st_uid)
        replica.run("pg_basebackup", "-d", f"host={database.directory} user=postgres", "-D", "data", "-RN", "-cfast")
        assert "will not lead" not in a.log
        try:
            replica.start()
            declines_to_lead(a, "replica is asynchronous")
            configure(synchronous_standby_names="*")
            assert a.wait_to_lead().place()["number"] == 1
        finally:
            replica.stop()


def test_no_setting_of_the_server_gets_an_order_confirmed_without_the_replica(node, database, configure):
    def cancel_waits():
        database.sql(f"SELECT pg_cancel_backend(pid) {WAITING_FOR_REPLICA}")

    a = node("a").start().wait_to_lead()
    a.place()
    configure(synchronous_commit="off", client_min_messages="error", synchronous_standby_names="away")
    with connect(zmq.REQ, a.endpoint) as till:
        till.send_json(ORDER)
        # A cancelled wait is a commit, of which only a warning says that the replica does not have it.
        until(lambda: cancel_waits() or till.poll(0))
        assert code(till.recv_json()) == "unavailable"


def test_a_replica_that_is_away_leaves_no_growing_queue_of_backends(node, database, configure):
    a = node("a", lease=1).start().wait_to_lead()
    configure(synchronous_standby_names="away")
    until(lambda: "synchronous replica is away" in problems(a))
    queued, seen = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'", set()
    until(lambda: seen.update(database.sql(queued).split()) or len(seen) >= 2)
    assert len(database.sql(queued).split()) <= 1 and database.sql(f"SELECT count(*) {WAITING_FOR_REPLICA}") == "1"
    configure(synchronous_standby_names="")
    assert until(lambda: a.ask("order.place", key="k", order=ORDER).get("order"))["number"] == 1


def test_the_records_are_kept_out_of_the_statistics_and_taken_out_of_earlier_ones(node, database):
    a = node("a").start().wait_to_lead()
    for _ in range(5):
        a.place(name="Vanishing")
    count = "SELECT count(*) FROM pg_stats WHERE tablename = 'cupcaked_log' AND attname = 'lines'"
    database.sql("ANALYZE cupcaked_log")
    assert database.sql(count) == "0"
    a.stop()
    database.sql("ALTER TABLE cupcaked_log ALTER lines SET STATISTICS -1; ANALYZE cupcaked_log")
    assert database.sql(count) == "1"
    a.start().wait_to_lead()
    assert database.sql(count) == "0"


@contextlib.contextmanager
def link(database, bytes_per_second):
    """Gives the address of a slow link to the database, and an event that is cleared to make the link hang."""
    is_up = threading.Event()
    is_up.set()

    def carry(source, target):
        with contextlib.suppress(OSError), source:
            while data := source.recv(4096):
                is_up.wait()
                target.sendall(data)
                time.sleep(len(data) / bytes_per_second)

    def accept():
        with contextlib.suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.socket(socket.AF_UNIX)
                far.connect(f"{database.directory}/.s.PGSQL.5432")
                for ends in (near, far), (far, near):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{directory}/.s.PGSQL.5432")
        listener.listen()
        threading.Thread(target=accept, daemon=True).start()
        yield Database(directory).address, is_up
        is_up.set()
        listener.shutdown(socket.SHUT_RDWR)


def test_a_standby_fills_over_a_link_that_takes_longer_than_the_timeout(node, database):
    a = node("a").start().wait_to_lead()
    for _ in range(100):
        a.place(note="x" * 400)
    size = (a.data / "journal/00000001.jsonl").stat().st_size
    with link(database, bytes_per_second=size / 4) as (address, _):
        b = node("b", address=address, lease=3).start()
        until(lambda: b.ok("status")["orders"]["accepted"] == 100)


def test_the_watchdog_is_pinged_while_the_database_hangs(node, database):
    with link(database, bytes_per_second=1e9) as (address, is_up):
        a = node("a", address=address, lease=40)
        manager = Manager(str(a.directory / "notify"))
        manager.start(a, **WATCHDOG)
        a.wait_to_lead()
        is_up.clear()
        with connect(zmq.REQ, a.endpoint) as till:
            till.send_json(ORDER)
            until(lambda: a.ok("status")["health"] == "stalled")
            manager.unread()
            assert [manager.next() for _ in range(20)] == [PING] * 20
            assert not till.poll(0), "the pings had to wait for the database's timeout"
