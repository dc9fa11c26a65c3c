"""Itemized orders, and what can happen to an order after it is placed."""

from gateway import STAFF
from harness import ORDER

BOX = {"items": [{"flavor": "Vanilla", "quantity": 2}, {"flavor": "Chocolate", "quantity": 4}]}
PICKUP = BOX | {"handover": "pickup", "name": "Test Customer"}
SHOP = {
    "name": "Example Bakery",
    "handovers": ["delivery", "pickup"],
    "slots": [{"handover": "pickup", "from": "09:00", "until": "10:00", "minutes": 30, "maxOrders": 1}],
}


def test_slots_fill_and_only_staff_may_overfill_one(web, daemon):
    daemon.configure({"shop": SHOP})
    daemon.ok("reload")
    assert web.get("/api/menu").json["shop"]["name"] == "Example Bakery"
    day = web.get("/api/slots?handover=pickup").json["slots"][-1]["day"]
    order = PICKUP | {"dueDate": day, "slot": "09:30"}
    placed = web.ask("POST", "/api/orders", order, {"Idempotency-Key": "k"})
    assert (placed.status, placed.json["order"]["quantity"]) == (201, 6)
    assert web.ask("POST", "/api/orders", order, {"Idempotency-Key": '"k"'}).headers["Idempotent-Replayed"] == "true"
    slots = web.get(f"/api/slots?handover=pickup&since={day}&until={day}").json["slots"]
    assert [(slot["from"], slot["free"]) for slot in slots] == [("09:00", 1), ("09:30", 0)]
    assert web.get("/api/slots?handover=drone").faults == {"handover": "bad_format"}
    for route, success in [("/api/quotes", 200), ("/api/orders", 201)]:
        assert web.ask("POST", route, order, STAFF).faults == {"slot": "full"}
        assert web.ask("POST", route + "?override=true", order).refusal == (401, "forbidden")
        assert web.ask("POST", route, order | {"discount": {"percent": 100}}).refusal == (401, "forbidden")
        assert web.ask("POST", route + "?override=true", order, STAFF).status == success
    daemon.place()
    assert [order["number"] for order in web.get("/api/orders?handover=pickup", STAFF).json["orders"]] == [1, 2]


def test_the_limit_on_orders_holds_for_visitors_on_both_routes_and_not_for_staff(idle, daemon):
    web = idle.start("--orders-per-minute", "1")
    assert [web.ask("POST", "/api/orders", ORDER, STAFF).status for _ in range(2)] == [201, 201]
    assert [web.place(ORDER).status, web.ask("POST", "/api/orders", ORDER).status] == [201, 429]


def test_a_holder_previews_and_amends_once_at_the_total_they_saw(web, daemon):
    target = f"/api/orders/{daemon.place()['id']}"
    body, key = {"revision": 1, "changes": BOX}, {"Idempotency-Key": "k"}
    assert web.ask("PATCH", target + "?preview=true", body).json["order"]["totalCents"] == 1300
    assert web.ask("PATCH", target + "?expectedTotalCents=1", body, key).refusal == (409, "conflict")
    assert web.ask("PATCH", target + "?expectedTotalCents=1300", body, key).json["order"]["revision"] == 2
    assert web.ask("PATCH", target, body, key).json["duplicate"]
    assert web.ask("PATCH", target, body).refusal == (409, "conflict")
    assert web.ask("PATCH", target, {"changes": []}).faults == {"revision": "required", "changes": "wrong_type"}
    discount = {"revision": 2, "changes": {"discount": {"percent": 12.3456}}}
    for forbidden in [target, "/api/orders/1"]:
        assert web.ask("PATCH", forbidden, discount).refusal == (401, "forbidden")
    assert web.ask("PATCH", "/api/orders/1", discount, STAFF).json["order"]["discount"] == {"percent": 12.3456}
    many = {"revision": 3, "changes": {"items": [{"flavor": "Vanilla", "quantity": 50}]}}
    assert web.ask("PATCH", target, many, STAFF).status == 422
    assert web.ask("PATCH", target + "?override=true", many, STAFF).json["order"]["quantity"] == 50


def test_staff_undo_a_status_unless_it_has_moved_on(web, daemon):
    target = f"/api/orders/{daemon.place()['id']}/status"
    assert web.ask("PUT", target, {"status": "ready", "override": True}).refusal == (401, "forbidden")
    assert web.ask("PUT", target, {"status": "ready", "override": True}, STAFF).status == 200
    undo = {"status": "accepted", "override": True}
    assert web.ask("PUT", target, undo | {"from": "preparing"}, STAFF).refusal == (409, "conflict")
    assert web.ask("PUT", target, undo | {"from": "baked"}, STAFF).faults == {"from": "bad_format"}
    assert web.ask("PUT", target, undo | {"from": "ready"}, STAFF).json["order"]["status"] == "accepted"


def test_a_list_selects_the_orders_that_are_due_before_a_day(web, daemon):
    for day in ["2020-01-03", "2020-01-01", "2020-01-02"]:
        daemon.ok("order.place", override=True, order=ORDER | {"dueDate": day})
    for query, numbers in [
        ("dueBefore=2020-01-03", [2, 3]),
        ("dueBefore=2020-01-03&newestFirst=true", [3, 2]),
        ("dueBefore=2020-01-01", []),
        ("dueBefore=2020-01-03&dueDate=2020-01-02", [3]),
        ("dueBefore=2020-01-02&dueDate=2020-01-02", []),
    ]:
        assert [order["number"] for order in web.get(f"/api/orders?{query}", STAFF).json["orders"]] == numbers, query
    assert web.get("/api/orders?dueBefore=soon", STAFF).faults == {"dueBefore": "bad_format"}


def test_payments_count_once_and_show_in_lists_history_and_the_report(web, daemon):
    def numbers(query):
        return [order["number"] for order in web.get(f"/api/orders?{query}", STAFF).json["orders"]]

    total = daemon.place()["totalCents"]
    daemon.place()
    daemon.place()
    daemon.ok("order.update", order=3, status="cancelled")
    payment, headers = {"cents": total, "method": "card", "reference": "r1"}, STAFF | {"Idempotency-Key": "k"}
    for _ in range(2):
        assert web.ask("POST", "/api/orders/1/payments", payment, headers).json["order"]["balanceCents"] == 0
    assert (numbers("unpaid=true"), numbers("status=open")) == ([2], [1, 2])
    assert numbers("status=open,cancelled") == [1, 2, 3]
    refund = web.ask("POST", "/api/orders/1/refunds", {"cents": 100, "method": "card"}, headers)
    assert refund.json["order"]["paidCents"] == total - 100
    assert list(web.ask("POST", "/api/orders/1/refunds", payment, STAFF).faults) == ["cents"]
    events = web.get("/api/orders/1/history", STAFF).json["events"]
    assert [event["event"] for event in events] == ["order.placed", "order.paid", "order.refunded"]
    report = web.get("/api/report?by=due", STAFF).json
    assert sum(day["revenueCents"] for day in report["days"]) == 2 * total
    assert sum(row["cents"] for row in report["payments"]) == total - 100
    assert report["decimalsByCurrency"] == {"USD": 2}
    assert web.get("/api/report?by=week", STAFF).faults == {"by": "bad_format"}
