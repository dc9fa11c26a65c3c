from gateway import HOLDER, STAFF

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
