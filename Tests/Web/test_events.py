import http.client
import json
import socket

import pytest
import zmq
from gateway import HOLDER, STAFF
from harness import ORDER, PATIENCE, connect, until

CLUB = {"id": "club", "name": "Club", "ingredientCount": 4, "isSpicy": False}


def test_a_stream_is_a_snapshot_and_then_every_change(web, daemon):
    daemon.ok("sandwiches.put", sandwich=CLUB)
    stream = web.get("/api/events/sandwiches")
    assert stream.event() == {"event": "snapshot", "sandwiches": [CLUB]}
    daemon.ok("sandwiches.put", sandwich=CLUB | {"id": "melt"})
    daemon.ok("sandwiches.move", sandwich="melt", before="club")
    daemon.ok("sandwiches.remove", sandwich="club")
    events = [stream.event() for _ in range(3)]
    assert [(event["event"], event["sandwich"]) for event in events] == [
        ("put", CLUB | {"id": "melt"}),
        ("moved", "melt"),
        ("removed", "club"),
    ]


def test_streams_resync_after_the_daemon_was_killed(web, daemon):
    order = daemon.place()
    targets = ["sandwiches", "favorites", "orders", f"orders/{order['id']}"]
    streams = [web.get(f"/api/events/{target}", STAFF | HOLDER) for target in targets]
    assert [stream.event()["event"] for stream in streams] == ["snapshot"] * 4
    daemon.kill()
    assert [stream.event() for stream in streams] == [{"event": "interrupted"}] * 4
    daemon.start()
    board, _, kitchen, one = snapshots = [stream.snapshot() for stream in streams]
    assert (board["sandwiches"], kitchen["orders"][0]["number"], one["order"]) == ([], 1, order), snapshots
    daemon.place()
    assert streams[2].event().items() >= {"event": "placed", "number": 2}.items()


def test_a_visitor_hears_only_their_own_favorites(web, daemon):
    stream = web.get("/api/events/favorites", HOLDER)
    assert stream.event() == {"event": "snapshot", "resorts": []}
    web.ask("PUT", "/api/favorites/probe-tal", None, {"Favorites-Secret": "the-secret-of-someone-else"})
    daemon.ok("favorites.add", resort="probe-tal")
    web.ask("PUT", "/api/favorites/mont-exemple", None, HOLDER)
    assert stream.event().items() >= {"event": "added", "resort": "mont-exemple"}.items()


def test_an_orders_stream_ends_with_the_order(web, daemon):
    stream = web.get(f"/api/events/orders/{daemon.place()['id']}")
    assert stream.event()["order"]["status"] == "accepted"
    daemon.ok("order.update", order=1, status="cancelled")
    assert stream.event()["order"]["status"] == "cancelled"
    assert stream.event() is None


def test_an_orders_stream_has_its_amendments_and_payments_and_no_other_orders(web, daemon):
    stream = web.get(f"/api/events/orders/{daemon.place()['id']}")
    stream.snapshot()
    daemon.place()
    daemon.ok("order.amend", order=1, revision=1, changes={"note": "Ring twice."})
    assert stream.event()["order"]["note"] == "Ring twice."
    daemon.ok("order.pay", order=1, cents=500, method="cash")
    assert stream.event()["order"]["paidCents"] == 500


def test_an_orders_stream_works_without_a_feed(idle):
    idle.daemon.configure({"feed": []})
    daemon = idle.daemon.start()
    stream = idle.start().get(f"/api/events/orders/{daemon.place()['id']}")
    stream.snapshot()
    for status in ["preparing", "ready"]:
        daemon.ok("order.update", order=1, status=status)
        assert stream.event()["order"]["status"] == status


def test_an_event_source_stops_reconnecting_once_its_order_is_finished(page, web, daemon):
    target = f"/api/events/orders/{daemon.place()['id']}"
    assert web.get(target, {"Last-Event-ID": "finished"}).event()["order"]["status"] == "accepted"
    daemon.ok("order.update", order=1, status="cancelled")
    page.open("/nowhere").run(
        """
        window.statuses = [];
        window.source = new EventSource(arguments[0]);
        source.onmessage = ({ data }) => statuses.push(JSON.parse(data).order.status);
        """,
        target,
    )
    until(lambda: page.run("return source.readyState === EventSource.CLOSED || statuses.length > 1"))
    assert page.run("return statuses") == ["cancelled"]
    assert web.get(target, {"Last-Event-ID": "finished"}).status == 204


def test_a_snapshot_of_10_000_orders_does_not_end_its_stream(web, daemon):
    with connect(zmq.DEALER, daemon.endpoint) as dealer:
        for _ in range(100):
            for _ in range(100):
                dealer.send_multipart([b"", json.dumps(ORDER).encode()])
            assert all(json.loads(dealer.recv_multipart()[-1])["ok"] for _ in range(100))
    connection = http.client.HTTPConnection("127.0.0.1")
    connection.sock = socket.socket()
    connection.sock.settimeout(PATIENCE)
    # Small segments and a small window keep the kernel from taking the whole snapshot off the gateway at once.
    connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
    connection.sock.connect(("127.0.0.1", web.port))
    connection.request("GET", "/api/events/orders", headers=STAFF)
    with connection.getresponse() as stream:
        # Stop reading just inside the snapshot, so that most of it is unsent when the next event comes.
        start = bytearray()

        def has_snapshot_begun():
            start.extend(stream.read(1) or pytest.fail("the stream ended before its snapshot"))
            return start.endswith(b'data: {"event":"snapshot"')

        until(has_snapshot_begun)
        daemon.place()
        # This stream opens after the order was announced, so by its snapshot the gateway has had the event.
        later = web.get("/api/events/sandwiches")
        later.snapshot()
        assert stream.readline().count(b'"number"') == 10_000
        until(lambda: b'"number":10001' in (stream.readline() or pytest.fail("the stream ended after its snapshot")))
    connection.close()


def test_a_stream_outlasts_a_failure_to_take_its_first_snapshot(web, daemon):
    feed = daemon.directory / "feed.sock"
    moved = feed.rename(daemon.directory / "moved.sock")
    stream = web.get("/api/events/sandwiches")
    assert stream.event() == {"event": "interrupted"}
    moved.rename(feed)
    assert stream.snapshot()["sandwiches"] == []
