"""A real process on a disk that fails, and under load that it cannot keep up with."""

import json
import os
import pathlib
import random
import resource
import shutil
import subprocess

import pytest
import zmq
from harness import BIN, ORDER, PATIENCE, ROOT, code, connect, until
from test_feed import next_change, subscribe

ROUNDS = 200


def refuses_changes_and_serves_reads(shop, reason):
    assert code(shop.ask("order.place", key="k", order=ORDER | {"note": "x" * 500})) == "unavailable"
    status = shop.ok("status")
    assert status["health"] != "ok" and reason in " ".join(status["problems"])
    assert shop.ok("order.get", order=1)["order"]["number"] == 1
    assert len(shop.orders()) == status["orders"]["accepted"]


def test_a_failed_sync_is_never_confirmed_or_broadcast(shop, fault):
    shop.place()
    with subscribe(shop.feed, "") as feed:
        with fault("failing-sync"):
            assert shop.ask("favorites.add", resort="snowbird")["error"]["retryable"]
            refuses_changes_and_serves_reads(shop, "Input/output error")
        until(lambda: shop.ok("status")["health"] == "ok")
        assert shop.place(key="k", quantity=5)["number"] == 2
        assert next_change(feed)[1]["quantity"] == 5
    shop.kill()
    assert [order["quantity"] for order in shop.start().orders()] == [12, 5]
    assert shop.ok("favorites.get")["resorts"] == []


def test_a_write_that_stops_halfway(daemon):
    daemon.place()
    size = (daemon.data / "journal/00000001.jsonl").stat().st_size
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (size + 200, resource.RLIM_INFINITY))
    assert code(daemon.ask("order.place", key="k", order=ORDER)) == "unavailable"
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert daemon.place(key="k")["number"] == 2
    assert "2 orders" in daemon.cupcaked("verify").stdout


def test_a_backup_that_meets_a_size_limit_says_so(daemon):
    daemon.place()
    command = ["prlimit", "--fsize=200", BIN / "cupcaked", "backup", daemon.directory / "backup"]
    result = subprocess.run([*command, "--data-dir", daemon.data], capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1 and "File too large" in result.stderr


def test_a_disk_that_is_really_full(shop):
    shop.data.mkdir()
    mounting = ["unshare", "-m", "sh", "-c", f'mount -t tmpfs -o size=1m tmpfs {shop.data} && exec "$@"', "sh"]
    if subprocess.run([*mounting, "true"], capture_output=True).returncode:
        pytest.skip("needs the right to mount")
    shop.start(prefix=mounting).place()
    filler = f"/proc/{shop.process.pid}/root{shop.data}/filler"
    with pytest.raises(OSError), open(filler, "wb") as file:
        file.write(bytes(2 << 20))
    until(lambda: not shop.ask("order.place", order=ORDER)["ok"])
    refuses_changes_and_serves_reads(shop, "disk is free")
    assert "No space left on device" in shop.log
    os.remove(filler)
    assert shop.place(key="k")["number"] == len(shop.orders())


@pytest.mark.parametrize("tail", [b"", b'{"v":1,"seq":'], ids=["whole", "torn"])
def test_a_start_on_a_full_disk_answers_reads_and_takes_orders_once_there_is_room(daemon, tail):
    order = daemon.place()
    daemon.stop()
    with open(daemon.data / "journal/00000001.jsonl", "ab") as journal:
        journal.write(tail)
    former = daemon.data.rename(daemon.directory / "former")
    daemon.data.mkdir()
    fill = f"cp -r {former}/. {daemon.data}; cat /dev/zero >{daemon.data}/filler"
    script = f'mount -t tmpfs -o size=1m tmpfs {daemon.data} || exit; {fill}; exec "$@"'
    mounting = ["unshare", "-m", "sh", "-c", script, "sh"]
    if subprocess.run([*mounting, "true"], capture_output=True).returncode:
        pytest.skip("needs the right to mount")
    assert daemon.start(prefix=mounting).orders() == [order]
    refuses_changes_and_serves_reads(daemon, "disk is free")
    data = pathlib.Path(f"/proc/{daemon.process.pid}/root{daemon.data}")
    (data / "filler").unlink()
    assert daemon.place()["number"] == 2
    assert not json.loads((data / "newest-segment").read_text())["closed"]
    assert [path.read_bytes() for path in data.glob("set-aside/*")] == ([tail] if tail else [])


@pytest.mark.parametrize("shortage", ["few-blocks", "few-inodes"])
def test_order_files_leave_the_last_room_to_the_journal(shop, fault, shortage):
    with fault(shortage):
        order = shop.place()
        until(lambda: "order files are paused" in " ".join(shop.ok("status")["problems"]))
        assert shop.ok("status")["orderFileLag"] == 1 and shop.order_file(order) is None
    assert until(lambda: shop.order_file(order)) == order


def test_order_files_that_cannot_be_written_catch_up_and_come_back(daemon):
    (daemon.data / "orders").write_text("in the way")
    daemon.place()
    until(lambda: daemon.ok("status")["health"] == "degraded")
    orders = [daemon.ok("order.update", order=1, status="cancelled")["order"], daemon.place()]
    for remove in os.remove, shutil.rmtree:
        remove(daemon.data / "orders")
        until(lambda: [daemon.order_file(order) for order in orders] == orders)
    until(lambda: daemon.ok("status")["health"] == "ok")


def test_a_restart_writes_only_the_files_that_changed_since_the_checkpoint(daemon):
    untouched, changed = daemon.place(), daemon.place()
    until((daemon.data / "orders/.checkpoint").exists)
    daemon.ok("order.update", order=2, status="cancelled")
    daemon.kill()
    for path in daemon.data.glob("orders/*/*.json"):
        path.write_text("{}")
    daemon.start()
    until(lambda: daemon.order_file(changed).get("status") == "cancelled")
    assert daemon.order_file(untouched) == {}


def test_kill_9_under_load_loses_and_doubles_nothing(shop):
    shop.configure({"storage": {"orderFiles": False}})
    dice = random.Random(1)
    confirmed, unanswered, sent = {}, set(), 0
    for remaining in reversed(range(ROUNDS + 1)):
        with connect(zmq.DEALER, shop.start().endpoint) as socket:
            fresh = dice.randrange(4, 12) if remaining else 0
            unanswered |= {str(number) for number in range(sent, sent + fresh)}
            sent += fresh
            for key in sorted(unanswered):
                socket.send_json(ORDER | {"key": key, "name": key, "requestId": key})
            for _ in range(dice.randrange(len(unanswered)) if remaining else len(unanswered)):
                reply = socket.recv_json()
                confirmed[reply["requestId"]] = reply["order"]
                unanswered.remove(reply["requestId"])
            if remaining:
                shop.kill()
    assert len(confirmed) == sent
    assert shop.orders() == sorted(confirmed.values(), key=lambda order: order["number"])


def test_a_flood_against_a_stalled_disk_gets_busy(shop, fault):
    request = json.dumps(ORDER | {"note": "x" * 400}).encode()
    with connect(zmq.DEALER, shop.endpoint, rcvhwm=1) as flooder:
        with fault("stall"):
            for _ in range(40_000):
                flooder.send(request)
            until(lambda: shop.ok("status")["requests"] > 40_000 and shop.ok("status")["health"] == "stalled")
            assert flooder.recv_json()["error"]["code"] == "busy"
            assert shop.ok("hello")
        until(lambda: shop.ask("order.place", order=ORDER)["ok"])
    assert shop.ok("status")["droppedReplies"] > 0
    assert shop.memory("VmHWM") < 256


def test_large_replies_that_go_unread_stop_at_a_limit(shop):
    resort = json.loads((ROOT / "Config/resorts.json").read_text())[0] | {"description": "x" * 1_000_000}
    (shop.directory / "resorts.json").write_text(json.dumps([resort]))
    shop.configure({"resortsFile": "resorts.json"})
    with connect(zmq.DEALER, shop.start().endpoint, rcvhwm=1) as idler:
        for _ in range(300):
            idler.send_json({"op": "resorts.list"})
            shop.ok("menu.get")
        assert shop.place() and shop.ok("resorts.list")
        assert [code(idler.recv_json()) for _ in range(300)].count("busy") > 200
    assert shop.memory("VmHWM") < 256


def test_a_dealer_with_heartbeats_that_floods_and_vanishes(daemon):
    for _ in range(5):
        with connect(zmq.DEALER, daemon.endpoint, heartbeat_ivl=1, heartbeat_ttl=100, rcvhwm=0) as flooder:
            for _ in range(5000):
                flooder.send(b'{"op":"hello"}')
    assert daemon.place()["number"] == 1


def test_2000_connections_at_once(shop):
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))
    shop.start(prefix=["prlimit", "--nofile=1024:"])
    with zmq.Context() as context:
        context.max_sockets = 2100
        sockets = [context.socket(zmq.REQ) for _ in range(2000)]
        try:
            for socket in sockets:
                socket.rcvtimeo = 60_000
                socket.connect(shop.endpoint)
                socket.send_json(ORDER)
            assert sorted(socket.recv_json()["order"]["number"] for socket in sockets) == list(range(1, 2001))
        finally:
            context.destroy(linger=0)
