import contextlib
import json
import select
from concurrent.futures import ThreadPoolExecutor

import pytest
from gateway import HOLDER, STAFF
from harness import ORDER, until


def is_closed(connection):
    with contextlib.suppress(ConnectionError):
        return bool(select.select([connection], [], [], 0.1)[0]) and connection.recv(4096) == b""
    return True


def test_a_body_is_at_most_64_kib(web):
    padded = json.dumps(ORDER).encode().ljust
    assert web.place(padded(60_000)).status == 201
    assert web.place(iter([padded(100), b" " * 100])).status == 201, "in chunks"
    for body in [padded(65_537), padded(2_000_000), iter([padded(40_000), b" " * 40_000])]:
        assert web.place(body).refusal == (413, "too_large")
    assert web.place(None, {"Content-Length": str(1 << 40)}).refusal == (413, "too_large"), "before it is sent"


def test_an_address_may_place_only_so_many_orders(idle, daemon):
    web = idle.start("--orders-per-minute", "1")
    assert [web.place({}).refusal for _ in range(3)] == [(422, "invalid")] * 3, "refusals do not count"
    assert web.place(ORDER).status == 201
    reply = web.place(ORDER)
    assert reply.refusal == (429, "busy") and 0 < int(reply.headers["Retry-After"]) <= 60
    assert web.place(ORDER, source="127.0.0.2").status == 201
    assert len(daemon.ok("order.list")["orders"]) == 2


def test_a_retry_gets_its_order_even_at_the_limit(idle, daemon):
    web = idle.start("--orders-per-minute", "1")
    first, retry, other = (web.place(ORDER, {"Idempotency-Key": key}) for key in "aab")
    assert (retry.status, retry.json, other.refusal) == (201, first.json, (429, "busy"))
    assert len(daemon.ok("order.list")["orders"]) == 1


def test_another_spelling_of_a_key_is_no_retry(idle, daemon):
    web = idle.start("--orders-per-minute", "1")
    assert [web.place(ORDER, {"Idempotency-Key": key.encode()}).status for key in ["\u00e9", "e\u0301"]] == [201, 429]


def limit_places(daemon, shop):
    daemon.configure({"shop": shop})
    daemon.ok("reload")


@pytest.mark.parametrize(
    "shop",
    [
        {"dailyCapacity": 5000},
        {"leadDays": 1, "slots": [{"handover": "delivery", "from": "09:00", "until": "17:00", "maxOrders": 50}]},
    ],
)
def test_a_visitor_holds_at_most_five_of_a_shops_limited_places(web, daemon, shop):
    limit_places(daemon, shop)
    with ThreadPoolExecutor(30) as pool:
        replies = list(pool.map(lambda route: web.ask("POST", route, ORDER), ["/api/cupcakes", "/api/orders"] * 15))
    assert sorted(reply.status for reply in replies) == [201] * 5 + [429] * 25
    assert 86000 < int(web.place(ORDER).headers["Retry-After"]) <= 86401
    assert web.place(ORDER, source="127.0.0.2").status == web.ask("POST", "/api/orders", ORDER, STAFF).status == 201


def test_an_order_that_is_paid_or_closed_makes_room_and_a_retry_needs_none(idle, daemon):
    limit_places(daemon, {"dailyCapacity": 5000})
    web = idle.start("--unpaid-orders", "1")

    def statuses(keys):
        return [web.place(ORDER, {"Idempotency-Key": key}).status for key in keys]

    assert statuses("aba") == [201, 429, 201]
    daemon.ok("order.pay", order=1, cents=1, method="cash")
    assert statuses("b") == [429]
    daemon.ok("order.pay", order=1, cents=daemon.orders()[0]["balanceCents"], method="cash")
    assert statuses("bc") == [201, 429]
    daemon.ok("order.update", order=2, status="cancelled")
    assert statuses("cd") == [201, 429]
    limit_places(daemon, {})
    assert statuses("de") == [201, 201]
    assert len(daemon.orders()) == 5


def test_the_limit_on_unpaid_orders_can_be_lifted(idle, daemon):
    limit_places(daemon, {"dailyCapacity": 5000})
    web = idle.start("--unpaid-orders", "0")
    assert {web.place(ORDER).status for _ in range(7)} == {201}


def test_only_a_local_proxy_can_say_whose_request_it_is(idle, daemon):
    web = idle.start("--orders-per-minute", "1")

    def status(forwarded, **options):
        return web.place(ORDER, {"X-Forwarded-For": forwarded}, **options).status

    assert [status("192.0.2.1"), status("192.0.2.2"), status("192.0.2.3, 192.0.2.1")] == [201, 201, 429]
    assert [status("2001:db8::1"), status("2001:db8::2"), status("2001:db8:0:1::1")] == [201, 429, 201]
    assert [status(f"192.0.2.{host}", source="127.0.0.2") for host in (8, 9)] == [201, 429]


def test_an_address_may_add_only_so_many_favorites(web):
    statuses = (web.ask("PUT", "/api/favorites/probe-tal", None, HOLDER).status for _ in range(1000))
    assert next(index for index, status in enumerate(statuses) if status == 429) >= 120


def test_an_address_has_only_so_many_connections(web):
    held = [web.connect("127.0.0.2") for _ in range(100)]
    extra = [web.connect("127.0.0.2") for _ in range(5)]
    assert web.get("/healthz").status == 200
    assert all(map(is_closed, extra))
    assert select.select(held, [], [], 0)[0] == []


def test_an_address_has_only_so_many_streams_and_gets_them_back(web):
    streams = [web.get("/api/events/sandwiches") for _ in range(50)]
    assert {stream.status for stream in streams} == {200}
    assert web.get("/api/events/sandwiches").refusal == (429, "busy")
    streams.pop().close()
    streams.append(until(lambda: (reply := web.get("/api/events/sandwiches")).status == 200 and reply))
    assert web.get("/api/events/orders", STAFF).event()["event"] == "snapshot"


def test_slow_senders_are_dropped_and_a_quiet_stream_is_not(web, daemon):
    stream = web.get("/api/events/orders", STAFF)
    stream.event()
    silent, head, body = (web.connect() for _ in range(3))
    head.sendall(b"GET /healthz HTTP/1.1\r\nHost: shop\r\nSlow: ")
    body.sendall(b"POST /api/cupcakes HTTP/1.1\r\nHost: shop\r\nContent-Length: 60000\r\n\r\n")

    def trickle():
        for connection in (head, body):
            with contextlib.suppress(ConnectionError):
                connection.send(b"x")
        return all([is_closed(connection) for connection in (silent, head, body)])

    until(trickle)
    daemon.place()
    assert stream.event()["event"] == "placed"
