"""Customers and staff use two gateways while Stripe's stand-in fails and the programs are killed at random.

CARD_ORDERS sets the size of the run. CARD_SEED repeats its choices, though not its timing.
"""

import collections
import concurrent.futures
import contextlib
import http.client
import json
import os
import random
import threading

from gateway import STAFF
from harness import ORDER, PATIENCE, until

ORDERS = int(os.environ.get("CARD_ORDERS", 60))
SEED = int(os.environ.get("CARD_SEED", random.randrange(10**6)))
ORDERS_PER_KILL = 15
FAULTS = {None: 88, "lose": 4, "drop": 2, "500": 2, "500 after": 3, "429": 1}


class Run:
    def __init__(self, shop, gateways):
        self.shop, self.stripe, self.gateways = shop, shop.stripe, gateways
        self.finished = threading.Semaphore(0)
        # By order number: whether a person cancelled it, and the refunds that the daemon accepted.
        self.cancelled, self.refunds_asked = set(), collections.Counter()
        # The orders that were changed or paid in cash while their customer was paying, and so may be overpaid.
        self.raced = set()
        self.counts = collections.Counter()

    def try_once(self, dice, method, target, body, headers):
        port = dice.choice(self.gateways).port
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, PATIENCE)) as web:
            try:
                web.request(method, target, json.dumps(body) if body else None, headers)
                response = web.getresponse()
                return None if response.status == 503 else json.loads(response.read())
            except (OSError, http.client.HTTPException):
                return None

    def ask(self, dice, method, target, body=None, headers=None):
        """Asks either gateway, with the same key, until there is an answer."""
        headers = {"Idempotency-Key": str(dice.random())} | (headers or {})
        return until(lambda: self.try_once(dice, method, target, body, headers))

    def serve(self, index):
        """One order's whole story."""
        dice = random.Random(f"{SEED}/{index}")
        try:
            order = self.ask(dice, "POST", "/api/orders", ORDER | {"quantity": dice.randint(4, 19)})["order"]
            for _ in range(dice.choice([0, 1, 1, 1, 2, 2, 3])):
                self.visit_stripe(dice, order["number"], f"/api/orders/{order['id']}")
            for _ in range(dice.choice([0, 0, 1, 2])):
                self.refund(dice, order["number"], f"/api/orders/{order['id']}")
        finally:
            self.finished.release()

    def visit_stripe(self, dice, number, path):
        target = f"{path}/checkout" + dice.choice(["", "?all=true"])
        # A second tab may ask too, and its customer pays on whichever page is still open.
        urls = [self.ask(dice, "POST", target).get("url") for _ in range(dice.choice([1, 1, 2]))]
        urls = [url for url in urls if url]
        if not urls:
            return
        if is_late := dice.random() < 0.2:
            self.stripe.late_payers.add(self.stripe.session_at(urls[-1])["id"])
        change = dice.choice(["amend", "cancel", "cash"] + [None] * 6)
        self.counts.update([change, "late" if is_late else None])
        if change:
            self.raced.add(number)
            self.interfere(dice, change, number, path)
        if not is_late and dice.random() < 0.85:
            for url in urls:
                self.stripe.pay(url)
            if dice.random() < 0.7:
                self.ask(dice, "POST", f"{path}/checkout/refresh")

    def interfere(self, dice, change, number, path):
        who = dice.choice([STAFF, {}])
        if change == "amend":
            revision = self.ask(dice, "GET", path)["order"]["revision"]
            self.ask(dice, "PATCH", path, {"revision": revision, "changes": {"quantity": dice.randint(4, 19)}}, who)
        elif change == "cash":
            self.ask(dice, "POST", f"{path}/payments", {"cents": dice.choice([100, 1600]), "method": "cash"}, STAFF)
        elif self.ask(dice, "PUT", f"{path}/status", {"status": "cancelled"}, who)["ok"]:
            self.cancelled.add(number)

    def refund(self, dice, number, path):
        cents = dice.randint(1, 2500)
        if dice.random() < 0.8:
            if self.ask(dice, "POST", f"{path}/refunds", {"cents": cents, "method": "stripe"}, STAFF)["ok"]:
                self.refunds_asked[number] += cents
            return
        with self.stripe.lock:
            for session in self.paid_sessions()[number][:1]:
                if self.stripe.left_of(session) < cents or self.stripe.of_payment(self.stripe.disputes, session):
                    continue
                if dice.random() < 0.6:
                    self.stripe.refund_in_dashboard(session, cents)
                else:
                    self.stripe.dispute(session)

    def paid_sessions(self):
        by_number = collections.defaultdict(list)
        for session in self.stripe.sessions.values():
            if session["payment_status"] == "paid":
                by_number[int(session["metadata"]["cupcaked_order"])].append(session)
        return by_number

    def disturb(self, dice):
        """Kills a program, lets time pass, and has Stripe settle some things and forget its keys."""
        victim = dice.choice([self.shop.daemon, *self.gateways])
        victim.kill()
        self.counts["daemon killed" if victim is self.shop.daemon else "gateway killed"] += 1
        self.shop.move_clock(dice.choice([1, 5, 16]))
        self.settle_some(dice, 0.3)
        if victim is self.shop.daemon:
            self.shop.start_daemon()
        else:
            self.shop.start_gateway(victim)

    def settle_some(self, dice, share):
        with self.stripe.lock:
            for refund in self.stripe.refunds.values():
                if refund["status"] == "pending" and dice.random() < share:
                    self.stripe.set_status(refund, dice.choice(["succeeded", "succeeded", "failed"]))
                elif refund["status"] == "succeeded" and dice.random() < 0.005:
                    self.stripe.set_status(refund, "failed")
            for dispute in self.stripe.disputes.values():
                if dispute["status"] == "needs_response" and dice.random() < share:
                    self.stripe.set_status(dispute, dice.choice(["won", "lost"]))

    def wind_down(self, dice):
        """Stripe works again. A day passes, so that it forgets every key, every page closes and every hold ends."""
        self.stripe.fault, self.stripe.refund_status = lambda _: None, lambda: "succeeded"
        self.shop.sweep()
        self.stripe.replies_by_key.clear()
        self.settle_some(dice, 1)
        self.shop.move_clock(25 * 60)

        def is_finished():
            self.shop.sweep()
            cards = [card for order in self.shop.daemon.orders() for card in order.get("cards", [])]
            return all(card["state"] != "pending" for card in cards)

        until(is_finished)
        self.shop.sweep()


def test_the_books_equal_the_stand_ins_to_the_cent(shop):
    print(f"CARD_SEED={SEED}")
    dice, stripe = random.Random(SEED), shop.stripe
    shop.start()
    run = Run(shop, [shop.web, shop.start_gateway(shop.another_gateway())])

    def fault(_):
        [chosen] = dice.choices(list(FAULTS), list(FAULTS.values()))
        run.counts[chosen] += 1
        return chosen

    stripe.fault, stripe.refund_status = fault, lambda: dice.choice(["succeeded", "succeeded", "pending"])
    try:
        with concurrent.futures.ThreadPoolExecutor(6) as customers:
            stories = [customers.submit(run.serve, index) for index in range(ORDERS)]
            for _ in range(ORDERS):
                assert run.finished.acquire(timeout=3 * PATIENCE)
                run.counts["orders"] += 1
                if run.counts["orders"] % ORDERS_PER_KILL == ORDERS_PER_KILL // 2:
                    run.disturb(dice)
        for story in stories:
            story.result()
        run.wind_down(dice)
    finally:
        run.gateways[1].kill()

    orders, sessions = shop.daemon.orders(), run.paid_sessions()
    assert len(orders) == ORDERS
    for order in orders:
        check(order, sessions[order["number"]], run)
    takings = shop.takings()
    kept = sum(map(stripe.kept_of, stripe.sessions.values()))
    assert takings["stripe"] + takings.get("stripe dispute", 0) == kept > 0
    keys = [refund["metadata"]["cupcaked_refund"] for refund in stripe.refunds.values() if refund["metadata"]]
    assert len(keys) == len(set(keys)) > 0
    assert "fits no order" not in shop.problems()

    run.counts.update(payments=sum(map(len, sessions.values())), refunds=len(stripe.refunds), cents=kept)
    run.counts.update({"disputes": len(stripe.disputes), "holds ended": sum("holdEnded" in order for order in orders)})
    print({name: count for name, count in run.counts.items() if name})


def check(order, sessions, run):
    number, stripe = order["number"], run.stripe
    assert sum(row["cents"] for row in order.get("payments", []) if "card" in row) == sum(map(stripe.kept_of, sessions))
    refunds = [refund for session in sessions for refund in stripe.of_payment(stripe.refunds, session)]
    assert sum(refund["amount"] for refund in refunds if refund["metadata"]) <= run.refunds_asked[number], order
    if number not in run.raced:
        assert sum(session["amount_total"] for session in sessions) <= order["totalCents"], order
    if sessions and number not in run.cancelled:
        assert order["status"] == "accepted", order
    if order.get("awaitingPayment"):
        assert "the time to pay is up" in run.shop.problems()
