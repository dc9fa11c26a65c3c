"""A release's gateway answers in front of the present daemon as it does in front of its own."""

import contextlib
import http.client
import itertools
import json
import re

import pytest
from harness import ORDER, PATIENCE, until
from history import FUTURE, PAST
from replies import differences, journal_text, masked
from upgrade_steps import allow_orders_for_any_day

TOKEN = "an-example-of-a-staff-token"
STAFF = {"Authorization": f"Bearer {TOKEN}"}
VISITOR = {"Favorites-Secret": "an-example-of-a-favorites-secret", "Idempotency-Key": "once"}
NEW = ORDER | {"dueDate": FUTURE}

# The status that each must get, its method, its target, its headers and its body.
REQUESTS = [
    (200, "GET", "/healthz", VISITOR, None),
    (200, "GET", "/api/menu", VISITOR, None),
    (200, "GET", "/api/orders", STAFF, None),
    (200, "GET", "/api/orders/1", STAFF, None),
    (404, "GET", "/api/orders/9999", STAFF, None),
    (200, "GET", f"/api/bake-sheet?dueDate={PAST}", STAFF, None),
    (200, "POST", "/api/quotes", VISITOR, NEW),
    (201, "POST", "/api/cupcakes", VISITOR, NEW),
    (201, "POST", "/api/cupcakes", VISITOR, NEW),
    (409, "POST", "/api/cupcakes", VISITOR, NEW | {"quantity": 5}),
    (422, "POST", "/api/cupcakes", {}, NEW | {"quantity": 1, "city": ""}),
    (409, "PUT", "/api/orders/1/status", STAFF, {"status": "cancelled"}),
    (200, "PUT", "/api/orders/1/status", STAFF, {"status": "delivered"}),
    (200, "PUT", "/api/menu/Vanilla", STAFF, {"soldOut": True}),
    (200, "GET", "/api/resorts?country=France&sort=name", VISITOR, None),
    (200, "GET", "/api/resorts/snowbird", VISITOR, None),
    (200, "PUT", "/api/favorites/snowbird", VISITOR, None),
    (200, "GET", "/api/favorites", VISITOR, None),
    (200, "DELETE", "/api/favorites/snowbird", VISITOR, None),
    (200, "PUT", "/api/sandwiches/blt", STAFF, {"name": "BLT", "ingredientCount": 3}),
    (200, "PUT", "/api/sandwiches/blt/position", STAFF, {"before": "egg"}),
    (200, "DELETE", "/api/sandwiches/egg", STAFF, None),
    (200, "GET", "/api/sandwiches", VISITOR, None),
]


@contextlib.contextmanager
def gateway(release, shop):
    """Gives a function that sends a request, and returns the response."""
    token = shop.directory / "token"
    token.write_text(TOKEN)
    options = ["--endpoint", shop.endpoint, "--listen", "127.0.0.1:0", "--token-file", token]
    with shop.running(release.gateway, *options) as log, contextlib.ExitStack() as connections:
        port = int(until(lambda: re.search(r"ready: http://127.0.0.1:(\d+)/", log()))[1])

        def ask(method, target, headers, body=None):
            connection = http.client.HTTPConnection("127.0.0.1", port, PATIENCE)
            connections.callback(connection.close)
            connection.request(method, target, body and json.dumps(body), headers)
            return connection.getresponse()

        yield ask


def test_routes_answer_the_same(release, fixture, old, new):
    allow_orders_for_any_day(new)
    journal = journal_text(fixture / "data")
    with gateway(release, old) as ask_old, gateway(release, new) as ask_new:
        for status, *request in REQUESTS:
            expected, actual = ask_old(*request), ask_new(*request)
            assert (actual.status, expected.status) == (status, status), request
            assert differences(json.load(actual), masked(json.load(expected), journal)) == [], request
        expected, actual = (
            re.findall(rb"cupcaked_orders\{.*", ask("GET", "/metrics", STAFF).read()) for ask in (ask_old, ask_new)
        )
        assert actual == expected != []


def an_order(_):
    return "POST", "/api/cupcakes", {}, NEW


def a_favorite_toggled(count):
    return "DELETE" if count % 2 else "PUT", "/api/favorites/snowbird", VISITOR


def a_sandwich(count):
    return "PUT", f"/api/sandwiches/{count}", STAFF, {"name": "Club", "ingredientCount": 4}


@pytest.mark.parametrize(
    ("stream", "change", "event"),
    [("orders", an_order, "placed"), ("favorites", a_favorite_toggled, "added"), ("sandwiches", a_sandwich, "put")],
)
def test_a_stream_follows_the_feed(release, new, stream, change, event):
    """A stream that is held up starts again with a snapshot, which may cover the change. So each gets a change."""
    allow_orders_for_any_day(new)
    changes = map(change, itertools.count())

    def has_followed(line):
        if '"event":"snapshot"' in line:
            assert ask(*next(changes)).status < 300
        return f'"event":"{event}"' in line

    with gateway(release, new) as ask:
        response = ask("GET", f"/api/events/{stream}", STAFF | VISITOR)
        until(lambda: has_followed(response.readline().decode()))
