"""Holds every route of the gateway to every role. A new route fails here until it is given an expectation."""

import base64

import pytest
from gateway import HOLDER, STAFF, TOKEN
from harness import ORDER
from people import OTHER_PIN, PIN, Device, add_person, invite, signed_in

ROLES = ["visitor", "kitchen", "counter", "owner", "token"]
ANYONE, ANY_STAFF, COUNTER, OWNER = (set(ROLES[first:]) for first in range(4))
# The kitchen's role lacks the right to order, which a visitor has.
NOT_KITCHEN = ANYONE - {"kitchen"}
PICTURE = {"data": base64.b64encode(b"\xff\xd8\xff and the rest").decode()}
SANDWICH = {"name": "Club", "ingredientCount": 4, "isSpicy": False}
CASH = {"cents": 10, "method": "cash"}
CAKES = {"items": [{"flavor": "Vanilla", "quantity": 3}]}
SYNC = {"device": "a-device", "changes": [{"n": 1, "resort": "probe-tal", "favorite": True}]}

# For each route: who is let in, and then what it needs to be a sound request. In a target, {open}, {paid} and
# {delivered} stand for the ids of new orders. The rest are refused: a visitor with 401, and a person with 403.
EXPECTATIONS = {
    "GET /api": [ANYONE],
    "GET /api/today": [ANYONE],
    "GET /healthz": [ANYONE],
    "GET /metrics": [OWNER],
    "GET /api/menu": [ANYONE],
    "PUT /api/menu/{flavor}": [ANY_STAFF, "/api/menu/Rainbow", {"soldOut": True}],
    "GET /api/slots": [ANYONE, "/api/slots?handover=pickup"],
    "GET /api/days": [ANYONE],
    "POST /api/quotes": [NOT_KITCHEN, None, ORDER],
    "POST /api/cupcakes": [ANYONE, None, ORDER],
    "POST /api/orders": [NOT_KITCHEN, None, ORDER],
    "POST /api/walk-ins": [COUNTER, "/api/walk-ins?method=cash", CAKES],
    "GET /api/orders": [ANY_STAFF],
    "GET /api/orders/{id}": [ANYONE, "/api/orders/{open}"],
    "PATCH /api/orders/{id}": [NOT_KITCHEN, "/api/orders/{open}", {"revision": 1, "changes": {"note": "Soon"}}],
    "PUT /api/orders/{id}/status": [ANY_STAFF, "/api/orders/{open}/status", {"status": "preparing"}],
    "GET /api/orders/{id}/history": [ANY_STAFF, "/api/orders/{open}/history"],
    "GET /api/orders/{id}/statement": [ANY_STAFF, "/api/orders/{open}/statement"],
    "DELETE /api/orders/{id}/details": [OWNER, "/api/orders/{delivered}/details"],
    "GET /api/bake-sheet": [ANY_STAFF],
    "POST /api/orders/{id}/payments": [COUNTER, "/api/orders/{open}/payments", CASH],
    "POST /api/orders/{id}/refunds": [OWNER, "/api/orders/{paid}/refunds", CASH],
    "POST /api/orders/{id}/credits": [OWNER, "/api/orders/{delivered}/credits", {"cents": 10}],
    "POST /api/orders/{id}/voids": [OWNER, "/api/orders/{paid}/voids", {"payment": 0}],
    "POST /api/orders/{id}/checkout": [ANYONE, "/api/orders/{open}/checkout"],
    "POST /api/orders/{id}/checkout/refresh": [ANYONE, "/api/orders/{open}/checkout/refresh"],
    "GET /api/report": [OWNER],
    "GET /api/report/entries": [OWNER],
    "GET /api/report/entries.csv": [OWNER],
    "GET /api/settings": [OWNER],
    "PATCH /api/settings": [OWNER, None, lambda shop: {"revision": shop.revision, "changes": {"shop": {"name": "A"}}}],
    "GET /api/settings/history": [OWNER],
    "POST /api/images": [OWNER, None, PICTURE],
    "GET /api/images/{id}": [ANYONE, "/api/images/{image}"],
    "GET /api/session": [ANYONE],
    "POST /api/session": [ANYONE, None, {"token": TOKEN}],
    "DELETE /api/session": [ANYONE],
    "PUT /api/session/pin": [ANY_STAFF, None, {"pin": PIN, "newPin": OTHER_PIN}],
    "POST /api/session/approvals": [COUNTER, None, {"name": "Olive", "pin": PIN}],
    "GET /api/device": [ANYONE],
    "POST /api/device": [ANYONE, None, lambda shop: {"code": invite(shop.web)}],
    "GET /api/devices": [OWNER],
    "POST /api/devices": [OWNER, None, {"name": "Phone"}],
    "DELETE /api/devices/{id}": [OWNER, "/api/devices/{device}"],
    "GET /api/staff": [OWNER],
    "PUT /api/staff/{name}": [OWNER, "/api/staff/Nadia", {"role": "owner"}],
    "DELETE /api/staff/{name}": [OWNER, "/api/staff/Nadia"],
    "GET /api/queue": [OWNER, "/api/queue?consumer=mail"],
    "GET /api/queue/consumers": [OWNER],
    "GET /api/queue/stuck": [OWNER],
    "POST /api/queue/consumers/{name}/stuck": [
        OWNER,
        "/api/queue/consumers/mail/stuck",
        lambda shop: {"event": shop.cursor, "reason": "no answer"},
    ],
    "POST /api/queue/consumers/{name}/retries": [OWNER, "/api/queue/consumers/mail/retries", {}],
    "PUT /api/queue/consumers/{name}": [OWNER, "/api/queue/consumers/mail", lambda shop: {"event": shop.cursor}],
    "DELETE /api/queue/consumers/{name}": [OWNER, "/api/queue/consumers/mail"],
    "GET /api/resorts": [ANYONE],
    "GET /api/resorts/{id}": [ANYONE, "/api/resorts/probe-tal"],
    "GET /api/favorites": [ANYONE],
    "PUT /api/favorites/{id}": [ANYONE, "/api/favorites/probe-tal"],
    "DELETE /api/favorites/{id}": [ANYONE, "/api/favorites/probe-tal"],
    "POST /api/favorites/sync": [ANYONE, None, SYNC],
    "GET /api/favorites-secret": [ANYONE],
    "PUT /api/favorites-secret": [ANYONE],
    "GET /api/sandwiches": [ANYONE],
    "PUT /api/sandwiches/{id}": [COUNTER, "/api/sandwiches/{sandwich}", SANDWICH],
    "DELETE /api/sandwiches/{id}": [COUNTER, "/api/sandwiches/{sandwich}"],
    "PUT /api/sandwiches/{id}/position": [COUNTER, "/api/sandwiches/{sandwich}/position", {"before": None}],
    "GET /api/events/orders": [ANY_STAFF],
    "GET /api/events/orders/{id}": [ANYONE, "/api/events/orders/{open}"],
    "GET /api/events/favorites": [ANYONE],
    "GET /api/events/sandwiches": [ANYONE],
}
# Requests for which the arguments change who is let in.
FURTHER = [
    ("GET", ANY_STAFF, "/api/orders/{number}", None),
    ("GET", ANY_STAFF, "/api/events/orders/{number}", None),
    ("POST", ANY_STAFF, "/api/orders/{number}/checkout", None),
    ("POST", ANY_STAFF, "/api/orders/{number}/checkout/refresh", None),
    ("GET", OWNER, "/api/orders/{open}/history?details=true", None),
    ("PUT", NOT_KITCHEN, "/api/orders/{open}/status", {"status": "cancelled"}),
    ("PUT", OWNER, "/api/orders/{paid}/status", {"status": "cancelled", "keepCents": 10}),
    ("PUT", ANY_STAFF, "/api/orders/{open}/status", {"status": "ready", "override": True}),
    ("POST", OWNER, "/api/orders?override=true", ORDER),
    ("POST", OWNER, "/api/orders", ORDER | {"discount": {"percent": 10}}),
    ("POST", OWNER, "/api/quotes", ORDER | {"discount": {"percent": 10}}),
    ("POST", OWNER, "/api/walk-ins?method=cash", CAKES | {"discount": {"percent": 10}}),
    ("POST", OWNER, "/api/walk-ins?method=cash", {"items": [{"name": "Candle", "unitCents": 50, "quantity": 1}]}),
    ("POST", COUNTER, "/api/orders", ORDER | {"staffNote": "A regular"}),
    ("PATCH", OWNER, "/api/orders/{open}", {"revision": 1, "changes": {"discount": {"percent": 10}}}),
    ("POST", OWNER, "/api/orders/{paid}/refunds?preview=true", CASH),
]
# The token is let in to these, but has no PIN and no device.
NEED_A_PERSON = ["PUT /api/session/pin", "POST /api/session/approvals"]
# These end or replace the session that they are sent in.
CHANGE_THE_SESSION = ["POST /api/session", "DELETE /api/session", "PUT /api/session/pin"]


class Shop:
    """Makes what a request needs. As a mapping, it fills in a target."""

    def __init__(self, web):
        self.web, self.daemon = web, web.daemon

    @property
    def revision(self):
        return self.daemon.ok("settings.get")["revision"]

    @property
    def cursor(self):
        self.daemon.place()
        return self.daemon.ok("events.read", consumer="mail")["events"][0]["cursor"]

    def __getitem__(self, name):
        if name == "image":
            return self.daemon.ok("images.put", **PICTURE)["image"]
        if name == "device":
            return Device(self.web).id
        if name == "sandwich":
            self.daemon.ok("sandwiches.put", sandwich={"id": "club"} | SANDWICH)
            return "club"
        order = self.daemon.place()
        if name in ["paid", "delivered"]:
            self.daemon.ok("order.pay", order=order["id"], cents=order["totalCents"], method="cash")
        if name == "delivered":
            self.daemon.ok("order.update", order=order["id"], status="delivered", override=True)
        return order["number" if name == "number" else "id"]


def test_every_route_has_an_expectation(web):
    assert sorted(web.get("/api").json["routes"] + ["GET /api"]) == sorted(EXPECTATIONS)


@pytest.mark.parametrize("role", ROLES)
def test_each_route_lets_in_exactly_the_roles_that_it_should(web, role):
    shop = Shop(web)
    add_person(web, "Olive", "owner")
    # The visitor is at a device that is enrolled, since that alone must give no rights.
    device = Device(web) if role in ["visitor", "token"] else signed_in(web, "Ana", role)

    def outcome(method, target, body):
        target, body = target.format_map(shop), body(shop) if callable(body) else body
        reply = web.ask(method, target, body, device.headers | HOLDER | (STAFF if role == "token" else {}))
        reply.close()
        # This gateway takes no cards, which it tells only to those who may pay.
        no_cards = target.endswith("/checkout") and reply.status == 422 and reply.faults == {"method": "not_offered"}
        return "let in" if reply.status < 300 or no_cards else reply.refusal

    def expected(allowed):
        return "let in" if role in allowed else (401 if role == "visitor" else 403, "forbidden")

    found, wanted = {}, {}
    for route in web.get("/api").json["routes"] + ["GET /api"]:
        method, pattern = route.split()
        allowed, target, body = (EXPECTATIONS[route] + [None, None])[:3]
        found[route] = outcome(method, target or pattern, body)
        wanted[route] = (409, "conflict") if role == "token" and route in NEED_A_PERSON else expected(allowed)
        if route in CHANGE_THE_SESSION and role not in ["visitor", "token"]:
            device = signed_in(web, "Ana", role)
    for method, allowed, target, body in FURTHER:
        request = f"{method} {target} {body}"
        found[request], wanted[request] = outcome(method, target, body), expected(allowed)
    assert {key: (found[key], wanted[key]) for key in found if found[key] != wanted[key]} == {}
