"""Nothing in a request is ignored without a warning."""

from description import OPERATIONS, example_on_new_order
from gateway import HOLDER, STAFF
from harness import ORDER


def test_every_route_warns_of_unknown_parameters_and_members(idle):
    idle.daemon.configure({})
    daemon = idle.daemon.start()
    web = idle.start()
    for (method, path), operation in OPERATIONS.items():
        if path == "/metrics":
            continue
        target, body = example_on_new_order(operation, path, daemon)
        reply = web.ask(method, target + "&colour=red", body and body | {"oddity": 1}, STAFF | HOLDER)
        warnings = (reply.event() if "/events/" in path else reply.json)["warnings"]
        assert [warning["field"] for warning in warnings] == (["oddity", "colour"] if body else ["colour"]), path
        reply.close()


def test_every_described_parameter_is_known(web, daemon):
    for (method, path), operation in OPERATIONS.items():
        names = [parameter["name"] for parameter in operation["parameters"] if parameter["in"] == "query"]
        if names:
            query = "&".join(f"{name}=" for name in names)
            target, body = example_on_new_order(operation, path, daemon)
            required = "after=0" if path == "/api/queue" else "after="
            reply = web.ask(method, f"{target.split('?')[0]}?{query.replace('after=', required)}", body, STAFF)
            assert (reply.status, reply.warned_fields) == (int(min(operation["responses"])), []), path


def test_a_warning_names_the_filters_that_the_route_has(web):
    message = "is not used by this route and was skipped; it takes dueDate"
    assert web.get("/api/bake-sheet?due=2030-01-01", STAFF).json["warnings"] == [{"field": "due", "message": message}]


def test_a_repeated_filter_is_warned_of(web):
    reply = web.get("/api/resorts?country=France&country=Italy")
    assert ([resort["country"] for resort in reply.json["resorts"]], reply.warned_fields) == (["Italy"], ["country"])


def test_the_daemons_warnings_and_the_gateways_make_one_list(web):
    reply = web.ask("POST", "/api/quotes?colour=red", ORDER | {"oddity": 1})
    assert reply.text.count('"warnings"') == 1


def test_the_number_of_warnings_is_bounded(web):
    assert len(web.get("/api/menu?" + "&".join(f"p{index}" for index in range(100))).warned_fields) == 20
