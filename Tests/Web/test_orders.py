import json
import pathlib
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from gateway import STAFF
from harness import ORDER, OUTSIDE_DATA

ADDRESS = {name: ORDER[name] for name in ["name", "streetAddress", "city", "zip"]}


def stored(daemon):
    return daemon.ok("order.list", limit=1000)["orders"]


def test_an_observable_swift_model_decodes_itself_from_the_reply(web, daemon, tmp_path):
    source = pathlib.Path(__file__).with_name("App.swift")
    subprocess.run(["swiftc", "-suppress-warnings", source, "-o", tmp_path / "app"], check=True)
    output = subprocess.check_output([tmp_path / "app", web.url + "/api/cupcakes"], env={}, text=True)
    assert output.split() == ["true", "12", "01101", "3700", stored(daemon)[0]["id"]]


def test_the_reply_is_the_request_and_its_confirmation(web, daemon):
    for body in [
        ORDER,
        {"orderDetails": ORDER},
        {"Flavour": "chocolate", "amount": "12", "frosting": True, "delivery": ADDRESS | {"zip": 90210}, "note": None},
        ORDER | {"quantity": 12.0, "name": 'Tëst "}" 顧客 🧁'},
    ]:
        text = json.dumps(body, indent=1, ensure_ascii=False)
        reply = web.place(f"{text}\r\n".encode())
        order = stored(daemon)[-1]
        assert (reply.status, order["totalCents"]) == (201, 3700)
        assert reply.text.startswith(text[:-1])
        assert reply.json == body | {"id": order["id"], "createdAt": order["placedAt"], "confirmation": order}
        assert web.get(reply.headers["Location"]).json["order"] == order


def test_a_request_keeps_its_own_id_and_time(web, daemon):
    daemon.configure({"orders": {"ignore": ["createdAt"]}})
    daemon.ok("reload")
    reply = web.place(ORDER | {"id": 7, "createdAt": 1.5})
    assert (reply.json["id"], reply.json["createdAt"], reply.text.count('"createdAt":')) == (7, 1.5, 1)


@pytest.mark.skipif(not OUTSIDE_DATA.is_dir(), reason="the outside data is absent")
def test_the_shapes_of_public_apps(web):
    for line in (OUTSIDE_DATA / "order-shapes.jsonl").read_text().splitlines():
        shape = json.loads(line)
        reply = web.place(shape["payload"])
        if shape["totalCents"] is None:
            assert reply.refusal == (422, "invalid"), shape["shape"]
        else:
            assert reply.json["confirmation"]["totalCents"] == shape["totalCents"]
            assert reply.json.items() >= shape["payload"].items()


def test_a_key_places_one_order(web, daemon):
    key = {"Idempotency-Key": "first"}
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: web.place(ORDER, key), range(8)))
    assert len({(reply.status, reply.text) for reply in replies}) == 1
    assert sorted(reply.headers["Idempotent-Replayed"] for reply in replies) == ["false"] + ["true"] * 7
    assert web.place(ORDER | {"quantity": 3}, key).refusal == (409, "conflict")
    assert len(stored(daemon)) == 1
    assert daemon.place(key="first")["number"] == 2, "a visitor's keys are not the staff's"


@pytest.mark.parametrize("first, retry", [('"k"', "k"), ("k", '"k"'), ('"k"', '"k"'), (r'"a\"b\\"', 'a"b\\')])
def test_a_key_is_the_same_with_or_without_quotes(web, first, retry):
    placed = web.place(ORDER, {"Idempotency-Key": first})
    replayed = web.place(ORDER, {"Idempotency-Key": retry})
    assert (replayed.headers["Idempotent-Replayed"], replayed.json) == ("true", placed.json)
    assert web.place(ORDER | {"quantity": 3}, {"Idempotency-Key": retry}).refusal == (409, "conflict")


def test_without_a_key_each_request_is_an_order(web):
    assert [web.place(ORDER).json["confirmation"]["number"] for _ in range(2)] == [1, 2]


def test_refusals_are_the_daemons_with_a_fitting_status(web, daemon):
    faulty = ORDER | {"quantity": 99, "zip": " "}
    reply = web.place(faulty)
    assert (reply.status, reply.json) == (422, daemon.ask("order.place", order=faulty))
    for body in [
        b"",
        b"[]",
        b"type=2",
        b"\xef\xbb\xbf{}",
        b'{"name":"\xff"}',
        b'{"type":1,"type":2}',
        b'{},"op":"status"',
    ]:
        assert web.place(body).refusal == (400, "malformed"), body
    assert web.place(b'{"a":' * 40 + b"1" + b"}" * 40).refusal == (413, "too_large")
    assert web.place(ORDER, {"Idempotency-Key": "k" * 256}).faults == {"key": "too_long"}
    assert web.ask("POST", "/api/cupcakes?expectedTotalCents=1", ORDER).refusal == (409, "conflict")
    assert web.ask("POST", "/api/cupcakes?expectedTotalCents=x", ORDER).faults == {"expectedTotalCents": "bad_format"}
    assert web.get("/api/orders/1-" + "0" * 24).refusal == (404, "not_found")
    assert stored(daemon) == []


def test_a_body_with_an_op_is_just_an_order(web, daemon):
    daemon.place()
    assert web.place({"op": "order.list"}, STAFF).faults["type"] == "required"
    assert web.place({"op": "order.update", "order": 1, "status": "cancelled"}).refusal == (422, "invalid")
    assert web.place(ORDER | {"op": "order.list"}).faults == {"op": "unknown_field"}
    assert [order["status"] for order in stored(daemon)] == ["accepted"]


def test_without_tls_the_origin_tells_another_sites_page(web):
    origins = ["http://other.test", "http://shop.test:81", "http://myshop.test", "null", "http://shop.test"]
    statuses = [web.place(ORDER, {"Host": "shop.test", "Origin": origin}).status for origin in origins]
    assert statuses == [403, 403, 403, 403, 201]


def test_a_number_takes_staff(web, daemon):
    order = daemon.place()
    for target in ["/api/orders/1", "/api/orders/2", "/api/orders/%31", "/api/orders/+1", "/api/events/orders/1"]:
        assert web.get(target).refusal == (401, "forbidden")
    assert web.ask("PUT", "/api/orders/1/status", {"status": "cancelled"}).refusal == (401, "forbidden")
    assert web.get("/api/orders/1", STAFF).json["order"] == order


def test_a_holder_may_only_cancel_and_only_in_time(web, daemon):
    first, second = (f"/api/orders/{daemon.place()['id']}/status" for _ in range(2))
    assert web.ask("PUT", first, {"status": "preparing"}).refusal == (401, "forbidden")
    assert web.ask("PUT", first, {"status": "eaten"}).faults == {"status": "bad_format"}
    assert web.ask("PUT", first, {"status": "cancelled"}).json["order"]["status"] == "cancelled"
    assert web.ask("PUT", second, {"status": "preparing"}, STAFF).json["order"]["status"] == "preparing"
    assert web.ask("PUT", second, {"status": "cancelled"}).refusal == (409, "conflict")


def test_staff_list_orders_and_count_what_to_bake(web, daemon):
    daemon.place(), daemon.place(quantity=3, extraFrosting=False), daemon.place(name="Other + Customer")
    daemon.ok("order.update", order=3, status="cancelled")

    def numbers(query):
        return [order["number"] for order in web.get(f"/api/orders?{query}", STAFF).json["orders"]]

    assert numbers("status=accepted,ready&search=") == [1, 2]
    assert numbers("after=1&limit=1") == [2]
    assert numbers("search=other+%2B%20customer") == [3]
    assert numbers("dueDate=2001-01-01") == numbers("until=2001-01-01") == numbers("since=2099-01-01T00:00:00Z") == []
    assert web.get("/api/orders?status=eaten", STAFF).faults == {"status": "bad_format"}
    line = {"flavor": "Chocolate", "orders": 2, "cakes": 15, "frosted": 12, "sprinkled": 0, "extras": [], "slots": []}
    assert web.get(f"/api/bake-sheet?dueDate={stored(daemon)[0]['dueDate']}", STAFF).json["lines"] == [line]
