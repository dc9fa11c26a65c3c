"""The feed as a stock SUB socket sees it. The client's side of staying in sync is in test_cli_watch.py."""

import json
import re
import subprocess

import zmq
from harness import ORDER, PATIENCE, ROOT, connect, until


def subscribe(endpoint, topic, **options):
    """Returns after the first heartbeat. Changes that were confirmed just before may still come ahead of it."""
    socket = connect(zmq.SUB, endpoint, subscribe=topic.encode(), **options)
    while json.loads(socket.recv_multipart()[1])["event"] != "heartbeat":
        pass
    return socket


def next_change(socket):
    while True:
        topic, body = socket.recv_multipart()
        if (message := json.loads(body))["event"] != "heartbeat":
            return topic.decode(), message


def test_each_topic_numbers_its_own_changes(daemon):
    epoch = daemon.ok("sandwiches.get")["epoch"]
    club = {"id": "a", "name": "Club", "ingredientCount": 4, "isSpicy": False}
    with subscribe(daemon.feed, "") as socket:
        daemon.place()
        for _ in range(2):
            daemon.ok("favorites.add", user="al", resort="snowbird")
            daemon.ok("sandwiches.put", sandwich=club)
            daemon.ok("order.update", order=1, status="cancelled")
        daemon.ok("sandwiches.remove", sandwich="a")
        summary = {"number": 1, "flavor": "Chocolate", "quantity": 12}
        for topic, version, message in [
            ("orders/", 1, {"event": "placed", "status": "accepted"} | summary),
            ("favorites/al/", 1, {"event": "added", "user": "al", "resort": "snowbird"}),
            ("sandwiches/", 1, {"event": "put", "sandwich": club}),
            ("orders/", 2, {"event": "updated", "status": "cancelled"} | summary),
            ("sandwiches/", 2, {"event": "removed", "sandwich": "a"}),
        ]:
            assert next_change(socket) == (topic, message | {"epoch": epoch, "version": version})


def test_a_list_hears_only_itself_and_its_heartbeats_go_on(daemon):
    with subscribe(daemon.feed, "favorites/al/") as socket:
        for user in "alice", "al":
            snapshot = daemon.ok("favorites.add", user=user, resort="snowbird")
        assert next_change(socket)[1]["user"] == "al"
        for _ in range(2):
            heartbeat = {"event": "heartbeat", "epoch": snapshot["epoch"], "version": 1}
            assert json.loads(socket.recv_multipart()[1]) == heartbeat


def test_two_encodings_of_a_name_are_one_list_and_heartbeats_tell_the_other(daemon):
    composed, decomposed = "zo\u00e9", "zoe\u0301"
    with subscribe(daemon.feed, f"favorites/{composed}/") as socket:
        daemon.ok("favorites.add", user=decomposed, resort="snowbird")
        until(lambda: json.loads(socket.recv_multipart()[1])["version"] == 1)
    assert daemon.ok("favorites.get", user=composed)["resorts"] == ["snowbird"]


def test_the_default_feed_is_on_every_host_that_takes_requests(shop):
    shop.configure({"listen": ["tcp://127.0.0.1:*", "tcp://127.0.0.2:*"], "feed": []})
    second = re.search(r"tcp://127.0.0.2:\d+", shop.start().log)[0]
    subscribe(shop.send({"op": "hello"}, second)["feed"].replace("127.0.0.1", "127.0.0.2"), "sandwiches/").close()


def test_a_stalled_subscriber_holds_nobody_up(daemon):
    with subscribe(daemon.feed, "orders/", rcvhwm=1, rcvbuf=1024), connect(zmq.DEALER, daemon.endpoint) as till:
        for _ in range(40):
            for _ in range(500):
                till.send_json(ORDER)
            assert all(till.recv_json()["ok"] for _ in range(500))
        with subscribe(daemon.feed, "orders/") as lively:
            daemon.place()
            assert next_change(lively)[1]["number"] == 20001


def test_subscribers_that_come_and_go_leave_nothing_behind(daemon):
    def come_and_go(first):
        for group in range(first, first + 2000, 200):
            sockets = [connect(zmq.SUB, daemon.feed, subscribe=b"favorites/%d/" % (group + n)) for n in range(200)]
            for socket in sockets:
                socket.recv_multipart()
                socket.close()
        until(lambda: daemon.ok("status")["subscriptions"] == 0)
        return daemon.memory()

    before = come_and_go(0)
    assert come_and_go(2000) - before < 8  # A connection that stayed would cost 20 KiB or more.


def test_only_so_many_subscriptions_are_tracked(daemon):
    with connect(zmq.SUB, daemon.feed, sndhwm=0) as socket:
        for number in range(10_100):
            socket.subscribe(b"favorites/%d/" % number)
        assert until(lambda: daemon.ok("status")["problems"])[0].startswith("10000 topics")
        subscribe(daemon.feed, "orders/").close()
        assert daemon.ok("status")["subscriptions"] <= 10_001


def test_the_documented_python_subscriber_stays_in_sync(daemon):
    subscriber = re.findall(r"```python\n(.*?)```", (ROOT / "docs/programmers/protocol.md").read_text(), re.S)[1]
    command = ["timeout", str(PATIENCE), "/usr/bin/python3", "-u", "-c", subscriber, daemon.endpoint]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "[]\n"
            daemon.ok("favorites.add", resort="snowbird")
            assert "['snowbird']\n" in process.stdout
            daemon.kill()
            daemon.start().ok("favorites.add", resort="les-arcs")
            assert "['les-arcs', 'snowbird']\n" in process.stdout
        finally:
            process.terminate()
