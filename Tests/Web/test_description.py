from description import FILE, OPERATIONS, example_on_new_order
from gateway import HOLDER, STAFF

# Their examples need a secret from an earlier reply, so the tests of signing in try them instead.
AFTER_ENROLMENT = {"getDevice", "enrolDevice", "changePin", "approve"}
# It needs a gateway that takes cards, so the tests of cards try it instead.
WITH_CARDS = {"checkout"}
# These ask the daemon only about a cookie.
ANSWERED_ALONE = {"getDevice": 401, "signOut": 200}


def requests(daemon):
    """The file's examples, in the file's order."""
    for (method, path), operation in OPERATIONS.items():
        yield method, *example_on_new_order(operation, path, daemon), operation


def test_the_file_is_served_and_has_exactly_the_servers_routes(web):
    assert web.get("/openapi.yaml").text == FILE.read_text()
    assert sorted(web.get("/api").json["routes"] + ["GET /api"]) == sorted(map(" ".join, OPERATIONS))


def test_every_example_works_on_a_new_shop_with_the_stated_credentials_and_no_less(idle):
    idle.daemon.configure({})
    daemon = idle.daemon.start()
    web = idle.start()
    for method, target, body, operation in requests(daemon):
        if operation["operationId"] in AFTER_ENROLMENT | WITH_CARDS:
            continue
        security = operation.get("security", [{}])[0]
        right, other = (HOLDER, STAFF) if "favoritesSecret" in security else (STAFF, HOLDER)
        if security:
            assert web.ask(method, target, body, other).refusal == (401, "forbidden"), target
        reply = web.ask(method, target, body, right if security else {})
        assert reply.status == int(min(operation["responses"])), (target, reply.text)
        if "/events/" in target:
            assert reply.event()["event"] == "snapshot"
            reply.close()
        elif reply.json:
            assert reply.warned_fields == [], target


def test_every_route_gives_the_errors_that_it_shares_with_others(web, daemon):
    everything = list(requests(daemon))
    daemon.stop()
    for method, target, body, operation in everything:
        if method != "GET":
            from_another_site = STAFF | HOLDER | {"Sec-Fetch-Site": "cross-site"}
            assert web.ask(method, target, body, from_another_site).refusal == (403, "forbidden")
        if body:
            assert web.ask(method, target, b"{", STAFF | HOLDER).refusal == (400, "malformed")
            assert web.ask(method, target, b" " * 800_000, STAFF | HOLDER).refusal == (413, "too_large")
        reply = web.ask(method, target, body, STAFF | HOLDER)
        if operation["operationId"] in ANSWERED_ALONE:
            assert reply.status == ANSWERED_ALONE[operation["operationId"]], target
        elif "503" in operation["responses"]:
            assert reply.refusal == (503, "unavailable"), target
        else:
            assert reply.status == 200, target
        assert str(daemon.directory) not in reply.text
