from description import FILE, OPERATIONS, example
from gateway import HOLDER, STAFF


def requests(daemon):
    for (method, path), operation in OPERATIONS.items():
        daemon.ok("sandwiches.put", sandwich={"id": "club", "name": "Club", "ingredientCount": 3})
        yield method, *example(operation, path, daemon.place()), operation


def test_the_file_is_served_and_has_exactly_the_servers_routes(web):
    assert web.get("/openapi.yaml").text == FILE.read_text()
    assert sorted(web.get("/api").json["routes"] + ["GET /api"]) == sorted(map(" ".join, OPERATIONS))


def test_every_example_works_with_the_stated_credentials_and_no_less(web, daemon):
    for method, target, body, operation in requests(daemon):
        security = operation.get("security", [{}])[0]
        right, other = (HOLDER, STAFF) if "favoritesSecret" in security else (STAFF, HOLDER)
        if security:
            assert web.ask(method, target, body, other).refusal == (401, "forbidden"), target
        reply = web.ask(method, target, body, right if security else {})
        assert reply.status == int(min(operation["responses"])), (target, reply.text)
        if "/events/" in target:
            assert reply.event()["event"] == "snapshot"
            reply.close()


def test_every_route_gives_the_errors_that_it_shares_with_others(web, daemon):
    everything = list(requests(daemon))
    daemon.stop()
    for method, target, body, operation in everything:
        if method != "GET":
            assert web.ask(method, target, body, STAFF | HOLDER | {"Sec-Fetch-Site": "cross-site"}).status == 403
        if body:
            assert web.ask(method, target, b"{", STAFF).refusal == (400, "malformed")
            assert web.ask(method, target, b" " * 70_000, STAFF).refusal == (413, "too_large")
        reply = web.ask(method, target, body, STAFF | HOLDER)
        assert reply.status == (503 if "503" in operation["responses"] else 200), target
        assert str(daemon.directory) not in reply.text
