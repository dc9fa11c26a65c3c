"""A shop that takes cards through the stand-in, with a clock that a test can move on."""

import functools
import math
import pathlib

import harness
from gateway import STAFF, Gateway
from harness import until
from stripe_stand_in import TEST_KEY

ORDER = harness.ORDER | {"type": 0, "quantity": 16}
PREPAY = {"percent": 50, "fromCents": 1000, "holdMinutes": 30}


@functools.lru_cache
def sweeps_in(path, size):
    return path.read_bytes().count(b'"cardsSwept"')


class CardShop:
    def __init__(self, web, stripe):
        self.web, self.daemon, self.stripe = web, web.daemon, stripe
        self.clock = web.directory / "clock"
        self.move_clock(0)

    def move_clock(self, minutes):
        """Moves the daemon's and the stand-in's clocks on."""
        with self.stripe.lock:
            self.stripe.seconds_ahead += 60 * minutes
            self.clock.with_name("next").write_text(f"+{self.stripe.seconds_ahead}")
            self.clock.with_name("next").rename(self.clock)

    def start_daemon(self):
        [library] = pathlib.Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
        faked = {"FAKETIME_TIMESTAMP_FILE": str(self.clock), "FAKETIME_NO_CACHE": "1"}
        self.daemon.start(LD_PRELOAD=str(library), FAKETIME_DONT_FAKE_MONOTONIC="1", **faked)

    def options(self, web, key=TEST_KEY):
        key_file = web.directory / "stripe-key"
        key_file.write_text(key + "\n")
        return ["--stripe-key-file", key_file, "--stripe-url", self.stripe.url, "--public-url", web.url]

    def start_gateway(self, web, key=TEST_KEY):
        return web.start("--orders-per-minute", "1000000", "--unpaid-orders", "0", *self.options(web, key))

    def another_gateway(self):
        web = Gateway(self.daemon)
        web.log_file = web.directory / "other-web-log"
        return web

    def start(self, prepay=PREPAY, key=TEST_KEY, **settings):
        """Returns once the shop takes cards, and has compared itself with the stand-in."""
        self.daemon.configure(settings | {"shop": settings.get("shop", {}) | {"prepay": prepay}})
        self.start_daemon()
        self.start_gateway(self.web, key)
        self.wait_for_sweep(0)
        return self

    def sweeps(self):
        """How many the journal has. A segment is read again only when it has grown."""
        return sum(sweeps_in(path, path.stat().st_size) for path in (self.daemon.data / "journal").iterdir())

    def wait_for_sweep(self, before):
        """A sweep takes three calls for each payment, so a long one is waited for in stretches."""
        for stretch in range(len(self.stripe.sessions) // 25 + 1, -1, -1):
            goal = len(self.stripe.calls) + 200 if stretch else math.inf
            until(lambda goal=goal: len(self.stripe.calls) >= goal or self.sweeps() > before)

    def sweep(self):
        before = self.sweeps()
        self.move_clock(15)
        self.wait_for_sweep(before)

    def place(self, **changes):
        """As a visitor. It costs $48.00."""
        reply = self.web.ask("POST", "/api/orders", ORDER | changes)
        assert reply.status == 201, reply.text
        return reply.json["order"]

    def checkout(self, order, query=""):
        return self.web.ask("POST", f"/api/orders/{order['id']}/checkout{query}")

    def come_back(self, order):
        return self.web.ask("POST", f"/api/orders/{order['id']}/checkout/refresh").json["order"]

    def pay(self, order, query="?all=true"):
        """Pays and comes back. Returns the stand-in's session."""
        session = self.stripe.pay(self.checkout(order, query).json["url"])
        self.come_back(order)
        return session

    def refund(self, order, cents, key=None):
        headers = STAFF | ({"Idempotency-Key": key} if key else {})
        return self.web.ask("POST", f"/api/orders/{order['id']}/refunds", {"cents": cents, "method": "stripe"}, headers)

    def now(self, order):
        return self.daemon.ok("order.get", order=order["number"])["order"]

    def once(self, order, condition):
        """The order, as soon as it meets the condition."""
        return until(lambda: (found := self.now(order)) and condition(found) and found)

    def problems(self):
        return "\n".join(self.daemon.ok("status")["problems"])

    def takings(self):
        """By method."""
        totals = {}
        for row in self.daemon.ok("report.get")["payments"]:
            totals[row["method"]] = totals.get(row["method"], 0) + row["cents"]
        return totals


def states(order, kind):
    return [card["state"] for card in order.get("cards", []) if card["kind"] == kind]
