"""Cards through the real gateway and daemon, against the stand-in."""

import json
import subprocess

import pytest
from cards import ORDER, states
from gateway import PROGRAM, STAFF
from harness import PATIENCE, until
from stripe_stand_in import LIVE_KEY, TEST_KEY


def once(name, *faults):
    """A fault for the stand-in that strikes the next calls of one kind."""
    left = list(faults)
    return lambda call: left.pop(0) if call == name and left else None


def test_a_deposit_confirms_the_order_and_the_rest_is_paid_later(shop):
    shop.start()
    assert shop.web.get("/api/menu").json["shop"]["cards"] == "test"
    assert shop.web.ask("POST", "/api/quotes", ORDER).json["prepayCents"] == 2400
    assert shop.web.place(ORDER).faults == {"order": "not_offered"}
    order = shop.place(email="somebody@example.com")
    assert order["awaitingPayment"] and shop.web.get("/api/bake-sheet", STAFF).json["lines"] == []
    first = shop.checkout(order).json
    assert first["cents"] == 2400 and shop.checkout(order).json == first
    assert states(shop.come_back(order), "payment") == ["pending"] and shop.now(order)["paidCents"] == 0

    shop.stripe.pay(first["url"])
    back = shop.come_back(order)
    assert (back["paidCents"], back["balanceCents"], "awaitingPayment" in back) == (2400, 2400, False)
    # This time the customer does not come back.
    shop.stripe.pay(shop.checkout(order).json["url"])
    shop.once(order, lambda order: order["balanceCents"] == 0)
    assert shop.checkout(order).refusal == (409, "conflict") and shop.takings() == {"stripe": 4800}
    history = shop.web.get(f"/api/orders/{order['id']}/history", STAFF).json["events"]
    assert [(event["event"], event["by"]) for event in history[1:]] == [("order.paid", "Stripe")] * 2

    sent = json.dumps(shop.stripe.calls)
    assert not any(secret in sent for secret in [order["id"].split("-")[1], "somebody", "Customer", "Example"])
    assert TEST_KEY not in shop.web.log + shop.daemon.log + str(shop.daemon.files())


def test_an_order_has_one_open_page_at_most(shop):
    shop.start()
    order = shop.place()
    deposit, everything = shop.checkout(order).json, shop.checkout(order, "?all=true").json
    assert everything["cents"] == 4800 and shop.stripe.pay(deposit["url"]) is None
    shop.stripe.late_payers.add(shop.stripe.session_at(everything["url"])["id"])
    assert shop.checkout(order).refusal == (409, "conflict")
    assert shop.now(order)["balanceCents"] == 0 and len(shop.stripe.sessions) == 2
    assert shop.web.ask("POST", "/api/orders/1/checkout").refusal == (401, "forbidden")


def test_when_holds_end_a_late_payer_keeps_their_order(shop):
    shop.start()
    unseen, left, late = shop.place(), shop.place(), shop.place()
    url = shop.checkout(left).json["url"]
    shop.stripe.late_payers.add(shop.stripe.session_at(shop.checkout(late).json["url"])["id"])
    shop.move_clock(31)
    for order in [unseen, left]:
        assert shop.once(order, lambda order: order["status"] == "cancelled")["holdEnded"]
    assert shop.stripe.pay(url) is None
    assert shop.once(late, lambda order: order["paidCents"])["status"] == "accepted"


def test_while_stripe_is_down_orders_go_on_and_no_hold_ends(shop):
    shop.start()
    paid, unpaid = shop.place(), shop.place()
    url = shop.checkout(paid).json["url"]
    shop.stripe.fault = lambda _: "drop"
    shop.stripe.pay(url)
    assert shop.checkout(unpaid).refusal == (503, "unavailable")
    until(lambda: "Stripe cannot be reached" in shop.problems())
    shop.move_clock(31)
    assert shop.come_back(paid)["awaitingPayment"] and shop.place()["number"] == 3
    shop.stripe.fault = lambda _: None
    assert shop.once(paid, lambda order: order["paidCents"])["status"] == "accepted"
    until(lambda: shop.problems().startswith("the time to pay is up on order 2"))
    assert shop.now(unpaid)["status"] == "accepted"
    shop.pay(unpaid)
    assert shop.problems() == ""


def test_a_stalled_call_holds_up_nothing_else(shop):
    shop.start()
    order = shop.place()
    shop.stripe.fault = once("create_session", "stall")
    with shop.web.connect() as waiting:
        waiting.sendall(f"POST /api/orders/{order['id']}/checkout HTTP/1.1\r\nHost: a\r\n\r\n".encode())
        shop.once(order, lambda order: order.get("cards"))
        assert shop.web.get("/").status == 200 and shop.place()["number"] == 2
        shop.stripe.go_on.set()
        assert waiting.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("fault", ["500", "500 after"])
def test_a_replayed_failure_does_not_stop_the_next_try_at_paying(shop, fault):
    shop.start()
    order = shop.place()
    shop.stripe.fault = once("create_session", fault, "lose", "429")
    assert shop.checkout(order).refusal == (503, "unavailable")
    shop.pay(order)
    shop.sweep()
    assert shop.now(order)["balanceCents"] == 0
    until(lambda: all(session["status"] != "open" for session in shop.stripe.sessions.values()))


@pytest.mark.parametrize("faults", [["lose"] * 3, ["500 after"], ["500"]])
def test_a_refund_is_made_once_although_stripe_forgets_its_key(shop, faults):
    shop.start()
    order = shop.place()
    shop.pay(order)
    strike = once("create_refund", *faults)
    shop.stripe.fault = lambda call: (call == "list_refunds" and shop.stripe.replies_by_key.clear()) or strike(call)
    asked = shop.refund(order, 1000, "key").json["order"]
    assert (asked["pendingRefundCents"], asked["paidCents"]) == (1000, 4800)
    assert shop.refund(order, 1000, "key").json["duplicate"]
    assert shop.once(order, lambda order: not order["pendingRefundCents"])["paidCents"] == 3800
    assert len(shop.stripe.refunds) == 1


def test_failed_refunds_the_dashboards_refunds_and_disputes_show_on_the_order_and_in_the_books(shop):
    shop.start()
    order, disputed = shop.place(), shop.place()
    session, dispute = shop.pay(order), shop.stripe.dispute(shop.pay(disputed))
    shop.refund(order, 1000)
    shop.once(order, lambda order: order["paidCents"] == 3800)
    shop.stripe.set_status(*shop.stripe.refunds.values(), "failed")
    shop.stripe.refund_in_dashboard(session, 300)
    shop.sweep()
    assert states(shop.now(order), "refund") == ["failed", "succeeded"] and shop.now(order)["paidCents"] == 4500
    assert states(shop.now(disputed), "dispute") == ["pending"] and shop.refund(disputed, 1).status == 422

    shop.stripe.set_status(dispute, "lost")
    shop.daemon.ok("order.update", order=disputed["id"], status="cancelled")
    shop.daemon.ok("order.erase", order=disputed["id"])
    shop.sweep()
    assert shop.takings() == {"stripe": 9300, "stripe dispute": -4800}
    assert shop.now(disputed)["cards"][1]["stripeId"] == dispute["id"]
    entries = shop.web.get("/api/report/entries", STAFF).json["entries"]
    assert sorted(entry["reason"].removesuffix(" (a test)") for entry in entries if "reason" in entry) == [
        "A dispute has taken $48.00 back from the shop",
        "A refund of $10.00 to the card has been sent",
        "A refund of $10.00 to the card has failed: expired or canceled card",
        "A refund of $10.00 to the card is pending",
        "A refund of $3.00 to the card, made in Stripe's dashboard, has been sent",
        "The card's holder disputes $48.00",
    ]


def test_a_restore_finds_what_stripe_did_after_the_backup(shop):
    shop.start()
    paid, opened, refunded = shop.place(), shop.place(), shop.place()
    shop.pay(refunded)
    shop.web.stop()
    shop.daemon.ok("order.refund", order=refunded["id"], cents=500, method="stripe")
    backup = shop.daemon.directory / "backup"
    assert shop.daemon.cupcaked("backup", backup).returncode == 0
    shop.start_gateway(shop.web)
    shop.pay(paid)
    lost, url = shop.pay(shop.place()), shop.checkout(opened).json["url"]
    shop.once(refunded, lambda order: order["paidCents"] == 4300)

    shop.daemon.stop()
    assert shop.daemon.cupcaked("restore", backup).returncode == 0
    shop.stripe.replies_by_key.clear()
    shop.move_clock(31)
    shop.start_daemon()
    shop.once(opened, lambda order: order["status"] == "cancelled")
    assert shop.stripe.pay(url) is None
    assert (shop.now(paid)["status"], shop.now(paid)["paidCents"]) == ("accepted", 4800)
    assert shop.now(refunded)["paidCents"] == 4300 and len(shop.stripe.refunds) == 1
    assert f"$48.00 of Stripe's payment {lost['payment_intent']} fits no order" in shop.problems()
    shop.stripe.refund_in_dashboard(lost, 4800)
    shop.sweep()
    assert shop.problems() == ""


def test_an_amount_or_a_currency_that_stripe_cannot_take_is_refused_before_it_is_asked(shop):
    shop.start()
    order = shop.place()
    shop.daemon.ok("order.pay", order=order["id"], cents=4751, method="cash")
    assert shop.checkout(order).faults == {"cents": "below_minimum"}
    large = shop.daemon.ok(
        "order.place",
        order={"items": [{"name": "Gold", "quantity": 1, "unitCents": 10**8}]}
        | {name: ORDER[name] for name in ["name", "streetAddress", "city", "zip"]},
    )["order"]
    assert shop.checkout(large).faults == {"cents": "out_of_range"}
    revision = shop.daemon.ok("settings.get")["revision"]
    shop.daemon.ok("settings.set", revision=revision, changes={"menu": {"currency": "ISK"}})
    order = shop.place()
    assert "awaitingPayment" not in order and shop.checkout(order).faults == {"currency": "not_offered"}
    assert "cards cannot be taken in ISK" in shop.problems() and shop.stripe.sessions == {}


def test_with_a_key_that_stripe_refuses_no_order_waits(shop):
    shop.daemon.configure({"shop": {"prepay": {"percent": 100}}})
    shop.start_daemon()
    shop.start_gateway(shop.web, "rk_test_Revoked")
    until(lambda: "does not accept the key" in shop.problems())
    assert "shop.prepay is set but no gateway takes cards" in shop.problems()
    assert "awaitingPayment" not in shop.place() and "oked" not in shop.web.log


def test_without_a_key_nothing_changes(web):
    order = web.ask("POST", "/api/orders", ORDER).json["order"]
    assert web.ask("POST", f"/api/orders/{order['id']}/checkout").faults == {"method": "not_offered"}
    assert "cards" not in web.get("/api/menu").json["shop"]


def check(shop, key=TEST_KEY, *changes):
    options = shop.options(shop.web)
    options[1].write_bytes(key if isinstance(key, bytes) else key.encode())
    for name, value in changes:
        options[options.index(name) + 1] = value
    command = [PROGRAM, "--check-stripe", *options]
    done = subprocess.run(command, env=shop.web.environment, capture_output=True, text=True, timeout=PATIENCE)
    assert "StandIn" not in done.stdout + done.stderr
    return done.returncode, done.stdout + done.stderr


def test_the_check_makes_and_expires_a_session_only_with_a_test_key(shop):
    assert check(shop, LIVE_KEY)[0] == 0 and shop.stripe.sessions == {}
    assert check(shop, f"\ufeff {TEST_KEY}\r\n\r\n")[0] == 0
    assert [session["status"] for session in shop.stripe.sessions.values()] == ["expired"]


def test_the_check_says_what_is_wrong(shop):
    shop.stripe.forbidden = {"list_events", "create_refund"}
    status, text = check(shop)
    assert status == 1 and [line.split(":")[0] for line in text.splitlines() if "refused" in line] == [
        "Reading Events",
        "Writing Charges and Refunds",
    ]
    for arguments, status, words in [
        (["rk_test_Other"], 1, "does not accept the key"),
        (["pk_test_StandIn"], 78, "publishable"),
        ([f"STRIPE_KEY={TEST_KEY}"], 78, "and nothing else"),
        ([TEST_KEY.encode("utf-16")], 78, "UTF-8"),
        ([TEST_KEY, ("--stripe-key-file", TEST_KEY)], 2, "not the key itself"),
        ([TEST_KEY, ("--public-url", "shop")], 78, "--public-url must be"),
        ([TEST_KEY, ("--stripe-url", "ftp://127.0.0.1")], 78, "--stripe-url must"),
    ]:
        found, text = check(shop, *arguments)
        assert found == status and words in text, text
    shop.stripe.fault = lambda _: "drop"
    assert "cannot be reached" in check(shop)[1]


def test_the_terminal_shows_a_hold_and_refunds_to_the_card(shop):
    def said(line):
        done = shop.daemon.cupcake(*line.split())
        assert done.returncode == 0, done.stderr
        return " ".join(done.stdout.split())

    shop.start()
    order = shop.place()
    assert "accepted, awaiting $24.00 by" in said("order show 1") and "awaiting payment" in said("order list")
    shop.pay(order)
    said("order update 1 delivered --override")
    shop.stripe.refund_status = lambda: "pending"
    assert "$5.00 is on its way back to the card. Once Stripe confirms that, nothing is owed." in said(
        "order refund 1 5 --method stripe --as-discount"
    )
    assert "A refund of $5.00 to the card is pending" in said("order show 1")
    shop.stripe.set_status(*until(lambda: list(shop.stripe.refunds.values())), "failed")
    shop.once(order, lambda order: not order["pendingRefundCents"])
    for line in ["order show 1", "order history 1", "report --entries"]:
        assert "A refund of $5.00 to the card has failed" in said(line), line
    export = shop.daemon.directory / "orders.jsonl"
    export.write_text(json.dumps(shop.now(order)))
    assert "not understood" not in shop.daemon.cupcake("order", "import", export, "--dry-run").stderr
