"""The daemon as any language's stock ZeroMQ sees it."""

import json
import re
import signal
import stat
import subprocess

import pytest
import zmq
from harness import BIN, ORDER, OUTSIDE_DATA, PATIENCE, ROOT, code, connect, until


def test_an_order_is_confirmed_journaled_and_filed(daemon):
    order = daemon.place(key="a secret key")
    assert order.items() >= (ORDER | {"number": 1, "status": "accepted", "totalCents": 3700}).items()
    assert order["price"] == {"cakes": 2400, "flavor": 100, "frosting": 1200, "sprinkles": 0}
    journal = (daemon.data / "journal/00000001.jsonl").read_text()
    stored = json.loads(journal.splitlines()[0])["order"]
    assert [(item["flavor"], item["quantity"]) for item in stored.pop("items")] == [("Chocolate", 12)]
    assert stored.items() <= order.items()
    assert "a secret key" not in journal
    assert until(lambda: daemon.order_file(order)) == order
    assert daemon.ok("order.get", order=order["id"])["order"] == order
    until(lambda: "stored order 1" in daemon.log)
    assert ORDER["name"] not in daemon.log and ORDER["streetAddress"] not in daemon.log
    for path in [daemon.data, *daemon.data.rglob("*.json*"), daemon.directory / "requests.sock"]:
        assert not path.stat().st_mode & stat.S_IRWXO


def test_an_order_confirmed_just_before_kill_9_is_there(daemon):
    order = daemon.place(key="k")
    daemon.kill()
    assert daemon.start().ok("order.place", key="k", order=ORDER) == {"ok": True, "order": order, "duplicate": True}
    assert until(lambda: daemon.order_file(order)) == order


@pytest.mark.skipif(not OUTSIDE_DATA.exists(), reason="needs CUPCAKE_TEST_DATA")
def test_each_apps_shape_gets_its_stated_result(daemon):
    for line in (OUTSIDE_DATA / "order-shapes.jsonl").read_text().splitlines():
        shape = json.loads(line)
        assert daemon.send(shape["payload"]).get("order", {}).get("totalCents") == shape["totalCents"], shape["shape"]


def test_a_dealer_gets_its_frames_and_1000_unread_replies_back(daemon):
    with connect(zmq.DEALER, daemon.endpoint, rcvhwm=1) as socket:
        for number in range(1000):
            socket.send_multipart([b"a", b"", b"\xff" * 255, json.dumps(ORDER | {"requestId": number}).encode()])
        until(lambda: daemon.ok("status")["orders"]["accepted"] == 1000)
        for number in range(1000):
            *envelope, body = socket.recv_multipart()
            assert envelope == [b"a", b"", b"\xff" * 255]
            assert (json.loads(body)["requestId"], json.loads(body)["order"]["number"]) == (number, number + 1)


def test_frames_of_every_length_come_back(daemon):
    with connect(zmq.DEALER, daemon.endpoint) as socket:
        for length in range(24):
            envelope = [bytes(range(length)), b"", b"z"]
            socket.send_multipart([*envelope, b'{"op": "hello"}'])
            assert socket.recv_multipart()[:-1] == envelope


def test_bad_input_gets_its_error_and_stores_nothing(daemon):
    order = json.dumps(ORDER).encode()
    cases = {
        b"": "malformed",
        b"[]": "malformed",
        order[:-1]: "malformed",
        order + b"\0": "malformed",
        b"\xef\xbb\xbf" + order: "malformed",
        order.replace(b"Test", b"\xff"): "malformed",
        order.replace(b"Test", b"\\ud800"): "malformed",
        order.replace(b'"zip"', b'"city"'): "malformed",
        b'{"a":' * 33 + b"1" + b"}" * 33: "too_large",
        order + b" " * 65536: "too_large",
        b'{"op":"order.plcae"}': "unknown_op",
        b'{"op":7}': "unknown_op",
        b'{"op":"order.get","order":9000000000000000000}': "not_found",
        b'{"op":"order.get","order":"-9223372036854775808"}': "not_found",
        b"{}": "invalid",
        order.replace(b"12", b"1e999"): "invalid",
        order.replace(b"12", b"9" * 30): "invalid",
    }
    assert {message: code(daemon.send(message)) for message in cases} == cases
    assert "at byte 7" in daemon.send(b'{"a":1,"a":2}')["error"]["message"]
    with connect(zmq.DEALER, daemon.endpoint) as socket:
        for envelope in [b"x"] * 9, [b"x" * 256]:
            socket.send_multipart([*envelope, order])
            assert code(json.loads(socket.recv_multipart()[-1])) == "too_large"
        with socket.get_monitor_socket(zmq.EVENT_DISCONNECTED) as monitor:
            socket.send(b" " * (2 << 20))
            assert monitor.poll(PATIENCE * 1000)
    assert (daemon.data / "journal/00000001.jsonl").read_bytes() == b""
    assert daemon.place()["number"] == 1


def test_loopback_tcp_is_a_customer_with_its_own_feed(shop):
    shop.configure({"listen": [shop.endpoint, "tcp://localhost:*"], "feed": []})
    tcp = re.search(r"tcp://localhost:\d+", shop.start().log)[0].replace("localhost", "127.0.0.1")
    assert shop.ok("hello").items() >= {"protocol": 1, "role": "staff", "feed": shop.feed}.items()
    hello = shop.send({"op": "hello"}, tcp)
    assert hello["role"] == "customer" and hello["feed"].startswith("tcp://")
    order = shop.send(ORDER, tcp)["order"]
    assert shop.send({"op": "order.get", "order": order["id"]}, tcp)["order"] == order
    for request in {"op": "order.get", "order": 1}, {"op": "order.list"}, {"op": "status"}, {"op": "reload"}:
        assert code(shop.send(request, tcp)) == "forbidden"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_stopping_finishes_the_batch_and_replies(shop, fault, how):
    with connect(zmq.DEALER, shop.endpoint) as socket:
        with fault("stall"):
            for request in ORDER, {"op": "kitchen.claim"}, {"op": "kitchen.claim", "waitSeconds": 600}, {"op": "hello"}:
                socket.send_json(request)
            assert "protocol" in socket.recv_json()
            shop.process.send_signal(how)
            until(lambda: "stopping" in shop.log)
        orders = [socket.recv_json()["order"] for _ in range(3)]
    assert [order and order["status"] for order in orders] == ["accepted", "preparing", None]
    assert shop.process.wait(PATIENCE) == 0
    assert shop.order_file(orders[0])["status"] == "preparing"
    assert b'"seal":true' in (shop.data / "journal/00000001.jsonl").read_bytes().splitlines()[-1]


def test_a_second_daemon_fails_and_leaves_the_first_unharmed(daemon):
    other = daemon.directory / "other"
    for flags in ["--listen", f"ipc://{other}.sock", "--feed", f"ipc://{other}.feed"], ["--data-dir", other]:
        second = daemon.cupcaked(*flags)
        assert second.returncode == 1 and "another" in second.stderr
        assert daemon.place()


def test_an_endpoint_never_replaces_a_file(shop):
    (shop.directory / "requests.sock").write_text("precious")
    assert "is not a socket" in shop.cupcaked().stderr
    assert (shop.directory / "requests.sock").read_text() == "precious"


def test_with_no_flags_the_programs_find_each_other(shop):
    shop.spawn([BIN / "cupcaked"], cwd="/").wait_until_ready()
    assert "Chocolate" in shop.cupcake("menu", CUPCAKE_ENDPOINT="").stdout
    assert (shop.directory / ".local/share/cupcaked/journal").is_dir()


def test_the_documented_python_client_runs(daemon):
    client = re.search(r"```python\n(.*?)```", (ROOT / "docs/programmers/protocol.md").read_text(), re.S)[1]
    run = subprocess.run(["/usr/bin/python3", "-c", client, daemon.endpoint], capture_output=True, timeout=PATIENCE)
    assert run.stdout == b"1 3700\n", run.stderr
