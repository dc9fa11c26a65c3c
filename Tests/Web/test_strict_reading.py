"""A request is understood whole, or refused."""

import pytest
from description import OPERATIONS, example_on_new_order
from gateway import HOLDER, STAFF
from harness import ORDER


def test_every_route_refuses_unknown_parameters_and_members_and_stores_nothing(idle):
    idle.daemon.configure({})
    daemon = idle.daemon.start()
    web = idle.start()
    for (method, path), operation in OPERATIONS.items():
        target, body = example_on_new_order(operation, path, daemon)
        events = daemon.ok("events.read", after=0, limit=1000)["events"]
        assert web.ask(method, target + "&colour=red", body, STAFF | HOLDER).faults == {"colour": "unknown_field"}, path
        odd_body = (body or {}) | {"oddity": 1}
        assert web.ask(method, target, odd_body, STAFF | HOLDER).faults == {"oddity": "unknown_field"}, path
        assert daemon.ok("events.read", after=0, limit=1000)["events"] == events, path


def test_every_described_parameter_is_known(web, daemon):
    for (method, path), operation in OPERATIONS.items():
        target, body = example_on_new_order(operation, path, daemon)
        for parameter in operation["parameters"]:
            if parameter["in"] == "query":
                name = parameter["name"]
                assert web.ask(method, f"{target.split('?')[0]}?{name}", body, STAFF).faults[name] == "required", path


def test_what_asks_for_nothing_is_passed_over(web):
    reply = web.ask("POST", "/api/orders?override=&colour=", ORDER | {"gift": False, "tags": [], "card": None})
    assert (reply.status, reply.warned_fields) == (201, [])


def test_a_refusal_names_the_nearest_parameter(web):
    assert "the nearest is dueDate" in web.get("/api/bake-sheet?due=2030-01-01", STAFF).json["error"]["message"]


@pytest.mark.parametrize("route", ["/api/cupcakes", "/api/orders", "/api/quotes"])
def test_an_order_is_never_confirmed_without_a_part_of_it(web, daemon, route):
    for name, value, code in [
        ("allergies", ["sesame"], "wrong_type"),
        ("allergies", "sesame, " * 70, "too_long"),
        ("allergy", "sesame", "unknown_field"),
        ("due", "2031-02-14", "unknown_field"),
        ("slot", "14:30:00", "bad_format"),
        ("handover", "deliver", "unknown_value"),
        ("expectedTotalCents", 1, "unknown_field"),
        ("imported", True, "unknown_field"),
        ("onBehalfof", "someone", "unknown_field"),
        ("onBehalfOf", None, "unknown_field"),
    ]:
        assert web.ask("POST", route, ORDER | {name: value}, STAFF).faults == {name: code}
    assert daemon.orders() == []


def test_a_key_in_a_body_is_told_of_the_header(web, daemon):
    daemon.place()
    payment = {"cents": 100, "method": "cash"}
    for route, body in [("/api/cupcakes", ORDER), ("/api/orders", ORDER), ("/api/orders/1/payments", payment)]:
        [fault] = web.ask("POST", route, body | {"key": "k"}, STAFF).json["error"]["fields"]
        assert fault["field"] == "key" and "Idempotency-Key" in fault["message"]
    assert web.ask("POST", "/api/orders/1/payments", payment | {"Key": "k"}, STAFF).faults == {"Key": "unknown_field"}
    assert [order["paidCents"] for order in daemon.orders()] == [0]


def test_a_preview_that_is_asked_for_in_the_wrong_way_changes_nothing(web, daemon):
    order = daemon.place()
    body = {"revision": 1, "changes": {"quantity": 5}}
    for query, sent in [
        ("", body | {"preview": True}),
        ("", {"revision": 1, "changes": {"quantity": 5, "preview": True}}),
        ("?preview", body),
        ("?preview=yes", body),
        ("?Preview=true", body),
        ("?preview=true&preview=false", body),
    ]:
        faults = web.ask("PATCH", f"/api/orders/{order['id']}{query}", sent).faults
        assert [name.lower() for name in faults] == ["preview"], (query, sent)
    assert daemon.orders() == [order]


def test_a_warning_tells_of_what_was_done_as_asked(web):
    reply = web.place(ORDER | {"specialRequestEnabled": False})
    assert (reply.warned_fields, reply.json["confirmation"]["extraFrosting"]) == (["specialRequestEnabled"], False)
