"""Real daemons on a real PostgreSQL. `make test-cluster` has the long run of faults."""

import json
import pathlib
import re
import signal
import socket
import subprocess
import sys
import tempfile
import uuid

import pytest
from cluster_tools import Database, Node
from harness import ORDER, PATIENCE, ROOT, code, until

PLACE = ["order", "place", "--type=0", "--quantity=3", "--name=N", "--street=S", "--city=C", "--zip=1", "--json"]
# On a busy machine a short lease can run out by itself, so only the tests of that use one.
LONG_LEASE = 60


@pytest.fixture(scope="module")
def database():
    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        server = Database(directory).start()
        yield server
        server.stop()


@pytest.fixture
def node(database):
    """Makes the nodes of a shop that is this test's alone."""
    made, shop = [], uuid.uuid4().hex

    def make(name, **options):
        options = {"shop": shop, "lease": LONG_LEASE} | options
        made.append(Node(pathlib.Path(directory, name), options.pop("address", database.address), **options))
        return made[-1]

    with tempfile.TemporaryDirectory(prefix="cupcaked-") as directory:
        yield make
        for each in made:
            each.kill()


def listens(node):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(node.tcp.rpartition(":")[2]))) == 0


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
@pytest.mark.parametrize("transport", ["endpoint", "tcp"])
def test_the_client_finds_the_standby_that_takes_over(node, how, transport):
    a = node("a", lease=2).start().wait_to_lead()
    order = a.place(key="k")
    b = node("b").start()
    until(lambda: b.ok("status")["orders"]["accepted"] == 1)
    a.process.send_signal(how)
    result = b.cupcake(*PLACE, "--timeout=60", CUPCAKE_ENDPOINT=f"{getattr(a, transport)}, {getattr(b, transport)}")
    assert json.loads(result.stdout)["order"]["number"] == 2, result.stderr
    assert b.place(key="k") == order and until(lambda: b.order_file(order)) == order
    if how == signal.SIGSTOP:
        a.process.send_signal(signal.SIGCONT)
        assert code(a.ask("order.place", order=ORDER)) == "busy"
        assert a.wait_to_follow(b).ok("status")["orders"]["accepted"] == 2 and not listens(a)


def test_a_clean_stop_hands_over_without_waiting_for_the_lease(node):
    a = node("a", lease=300).start().wait_to_lead()
    b = node("b").start().wait_to_follow(a)
    assert until(lambda: listens(a)) and not listens(b)
    assert "node a leads" in b.ask("menu.get")["error"]["message"] and b.ok("reload")
    assert "node b is a standby, and node a leads" in b.cupcake("status").stdout
    assert "Cluster      node a leads" in b.cupcake("status", CUPCAKE_ENDPOINT=f"{b.endpoint},{a.endpoint}").stdout
    assert a.stop() == 0
    assert b.wait_to_lead().place()["number"] == 1


def test_the_documented_recipe_finds_the_leader(node):
    a = node("a").start().wait_to_lead()
    b = node("b").start().wait_to_follow(a)
    (recipe,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/administrator/cluster.md").read_text(), re.DOTALL)
    command = [sys.executable, "-c", recipe, b.tcp, a.tcp]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.stdout == "1\n", result.stderr


def test_a_shop_moves_in_and_out_and_an_erasure_reaches_everything(node, database):
    a = node("a")
    a.configure(a.settings)
    kept, gone = a.start().place(name="Zoë Kept"), a.place(name="Vanishing")
    a.stop()
    a.configure(a.settings | {"cluster": a.cluster})
    assert "uploaded" in a.start().wait_to_lead().log
    b = node("b").start().wait_to_follow(a)
    assert until(lambda: b.order_file(kept)) == kept
    a.ok("order.update", order=2, status="cancelled")
    query = f"SELECT count(*) FROM cupcaked_log WHERE lines LIKE '%Vanishing%' AND shop = '{a.cluster['shop']}'"
    assert database.sql(query) == "1"
    a.ok("order.erase", order=2)
    assert database.sql(query) == "0"
    until(lambda: (b.order_file(gone) or {}).get("erased"))
    until(lambda: b"Vanishing" not in (b.data / "journal/00000001.jsonl").read_bytes())
    assert b.cupcaked("backup", b.directory / "backup").returncode == 0
    assert (b.stop(), a.stop()) == (0, 0)

    b.configure(b.settings)
    for command, status in ([], 78), (["repair"], 1), (["restore", b.directory / "backup"], 1):
        result = b.cupcaked(*command)
        assert result.returncode == status and "cupcaked leave" in result.stderr
    assert b.cupcaked("leave").returncode == 0
    assert b.start().place()["number"] == 3

    b.stop()
    b.configure(b.settings | {"cluster": b.cluster})
    result = b.cupcaked()
    assert result.returncode == 65 and "the database has lost records" in result.stderr


def test_nothing_is_confirmed_while_the_database_is_down(node, database):
    a = node("a", lease=2).start().wait_to_lead()
    database.stop()
    try:
        assert code(a.ask("order.place", key="k", order=ORDER)) in ("unavailable", "busy")
        until(lambda: a.ok("hello")["cluster"] == {"node": "a", "leader": None, "isLeader": False})
        assert "cannot use the database" in " ".join(a.ok("status")["problems"])
    finally:
        database.start()
    assert until(lambda: a.ask("order.place", key="k", order=ORDER).get("order"))["number"] == 1


def test_a_damaged_node_gets_advice_that_works(node):
    a = node("a").start().wait_to_lead()
    order = a.place(name="Customer 1")
    a.place()
    journal = a.data / "journal/00000001.jsonl"
    journal.write_bytes(journal.read_bytes().replace(b"Customer 1", b"Customer 9"))
    assert code(a.ask("order.get", order=1)) == "unavailable"
    messages = [" ".join(a.ok("status")["problems"]), a.cupcaked("verify").stderr]
    a.stop()
    for message in *messages, a.cupcaked().stderr:
        assert "move its data directory away" in message and "repair" not in message
    a.data.rename(a.directory / "damaged")
    assert a.start().wait_to_lead().orders()[0] == order


def test_bad_settings_and_endpoints_are_named(shop):
    shop.configure({"cluster": {"database": "no equals sign secret", "leaseSeconds": 0}})
    result = shop.cupcaked("--check-config")
    assert result.returncode == 78 and "cluster.leaseSeconds" in result.stderr and "cluster.database" in result.stderr
    assert "secret" not in result.stderr
    assert "mixes ipc and tcp" in shop.cupcake("status", CUPCAKE_ENDPOINT=f"{shop.endpoint},tcp://127.0.0.1:1").stderr
