import json
import pathlib
import re
import threading
from datetime import datetime, timedelta

import pytest
import zmq
from aiosmtpd.smtp import AuthResult
from harness import ORDER, ROOT, connect, until
from receivers import PASSWORD, MailServer
from sheet_tools import PRODUCTS

CUSTOMER = "test@example.com"
STAFF = "kitchen@example.com"


def text(message):
    """The body of a message, which must have no defect."""
    assert not message.defects and not any(value.defects for value in message.values())
    assert message.get_content_type() == "text/plain"
    assert message.raw.isascii() and max(map(len, message.raw.split(b"\r\n"))) <= 78
    return message.get_content().replace("\r\n", "\n")


def states(mail):
    return [message["Subject"].removeprefix("Your order 1 at Cupcake Corner ") for message in mail.to(CUSTOMER)]


def place_as_visitor(daemon, email):
    return daemon.ok("order.place", order=ORDER | {"email": email}, onBehalfOf="visitor")["order"]


def test_a_confirmation_has_the_receipt_and_the_link_with_accents_intact(idle, mail):
    bakery = json.loads((ROOT / "Tests/EndToEnd/bakery.json").read_text())
    shop = {"name": "Pâtisserie d’Été 🧁", "phone": "0117 496 0000", "paymentNote": "Pay at the door."}
    daemon = idle.daemon
    daemon.configure({"menu": bakery["menu"], "tax": bakery["tax"], "shop": shop | {"deliveryFeeCents": 300}})
    daemon.start()
    idle.configure(email=mail.settings(staff=STAFF)).start()
    items = [{"flavor": "Vanilla", "quantity": 6}, {"flavor": "Red Velvet", "quantity": 6, "extras": ["Gold leaf"]}]
    details = {"name": "Tëst Cüstomer", "email": CUSTOMER, "allergies": "œufs", "note": "誕生日\nRing twice"}
    address = {"streetAddress": "1 Example Street", "city": "Bristol", "zip": "bs11aa", "country": "GB"}
    order = {"items": items, "dueDate": "2099-01-02"} | details | address
    order = daemon.ok("order.place", order=order, override=True)["order"]
    idle.catch_up()

    [confirmation], [ticket] = mail.to(CUSTOMER), mail.to(STAFF)
    assert confirmation["Subject"] == f"Your order 1 at {shop['name']} is confirmed"
    [sender] = confirmation["From"].addresses
    assert (sender.display_name, sender.addr_spec, confirmation["To"]) == (shop["name"], "hello@example.com", CUSTOMER)
    assert confirmation["Date"].datetime.strftime("%FT%TZ") == order["placedAt"]
    receipt = (
        "Order 1\nDelivery on Friday 2 January 2099\n\n"
        "6 Vanilla at £3.00: £18.00\n    Contains wheat, milk, egg\n"
        "6 Red Velvet with Gold leaf at £4.25: £25.50\n    Contains wheat, milk, egg\n"
        "Discount: -£4.35\nDelivery: £3.00\nTotal: £42.15\n\n"
    )
    customer = (
        "Name: Tëst Cüstomer\nAddress: 1 Example Street\n    Bristol BS1 1AA\n    GB\nEmail: test@example.com\n"
        "Allergies: œufs\nNote: 誕生日\n    Ring twice\n"
    )
    assert text(confirmation) == (
        f"Thank you for your order.\n\n{receipt}Pay at the door.\n\n{customer}\n"
        f"See your order here. Anyone who has this link can see it too.\nhttps://shop.example.com/order#{order['id']}\n\n"
        f"{shop['name']}\n0117 496 0000\n"
    )
    assert (ticket["Subject"], text(ticket)) == ("New order 1: Delivery on Friday 2 January 2099", receipt + customer)
    assert ticket["Message-ID"] != confirmation["Message-ID"]
    assert confirmation.greeting == "example.com"


def test_the_link_is_the_one_that_the_pages_use():
    assert any("`/order#${" in script.read_text() for script in (ROOT / "Sources/cupcake-web/Pages").rglob("*.js"))


def test_the_customer_hears_when_an_order_is_changed_ready_or_cancelled(notifier, daemon, mail):
    notifier.configure(email=mail.settings(staff=STAFF)).start()
    order = daemon.place(email=CUSTOMER)["id"]
    daemon.ok("order.pay", order=order, cents=100, method="cash")
    daemon.ok("order.amend", order=order, revision=1, changes={"quantity": 6})
    daemon.ok("order.update", order=order, status="preparing")
    daemon.ok("order.update", order=order, status="ready")
    notifier.catch_up()
    daemon.ok("order.update", order=order, status="cancelled", override=True)
    daemon.place()
    notifier.catch_up()
    assert states(mail) == ["is confirmed", "has a payment", "has changed", "is ready", "is cancelled"]
    _, _, changed, _, cancelled = map(text, mail.to(CUSTOMER))
    assert "6 Chocolate with frosting" in changed and "(cash): -$1.00\nTo pay: " in changed
    assert "To refund: $1.00" in cancelled
    assert (len(mail.to(STAFF)), len(mail.messages)) == (4, 9)


def test_the_customer_alone_gets_a_receipt_for_each_payment_and_refund(idle, mail):
    tax = {"included": True, "default": "all", "classes": {"all": [{"name": "VAT", "percent": 25}]}}
    daemon = idle.daemon
    daemon.configure({"tax": tax, "shop": {"taxNumber": "GB 123"}})
    daemon.start()
    idle.configure(email=mail.settings(staff=STAFF)).start()
    order = daemon.place(email=CUSTOMER)["id"]
    daemon.ok("order.pay", order=order, cents=3700, method="cash", reference="SECRET")
    daemon.ok("order.void", order=order, payment=0, method="card")
    daemon.ok("order.update", order=order, status="delivered", override=True)
    daemon.ok("order.credit", order=order, cents=500, reason="SECRET")
    daemon.ok("order.credit", order=order, cents=200, refundMethod="card")
    daemon.ok("order.refund", order=order, cents=100, method="cash")
    daemon.ok("order.void", order=order, payment=4)
    idle.catch_up()
    bodies = [text(message) for message in mail.to(CUSTOMER)[1:]]
    assert [body.partition("\n")[0] for body in bodies] == [
        "Thank you for your payment of $37.00 (cash).",
        "We have taken $5.00 off the cost of your order.",
        "We have refunded $7.00 (card).",
        "We have refunded $1.00 (cash).",
        "We recorded a refund of $1.00 (cash) by mistake, and have corrected that.",
    ]
    assert "VAT 25%: net $24.00, tax $6.00, gross $30.00" in bodies[-1] and "Tax number: GB 123" in bodies[-1]
    assert "SECRET" not in "".join(bodies) and len(mail.to(STAFF)) == 1


def test_staff_hear_when_a_customer_adds_an_allergy_or_cancels(notifier, daemon, mail):
    notifier.configure(email=mail.settings(staff=STAFF)).start()
    order = place_as_visitor(daemon, CUSTOMER)["id"]
    daemon.ok("order.amend", order=order, revision=1, changes={"allergies": "sesame"}, onBehalfOf="visitor")
    notifier.catch_up()
    daemon.ok("order.update", order=order, status="cancelled", onBehalfOf="visitor")
    notifier.catch_up()
    _, changed, cancelled = mail.to(STAFF)
    assert changed["Subject"] == "Order 1 has changed: allergies"
    assert "The customer changed: allergies." in text(changed) and "Allergies: sesame" in text(changed)
    assert cancelled["Subject"].startswith("Order 1 is cancelled") and "The customer cancelled it." in text(cancelled)


@pytest.mark.parametrize(
    "statuses, expected",
    [
        (["cancelled", "accepted"], ["is cancelled", "is going ahead after all"]),
        (["ready", "preparing"], ["is ready", "is not ready yet"]),
        (["ready", "delivered", "ready"], ["is ready"]),
    ],
)
def test_after_an_undo_the_last_mail_is_true_and_none_repeats(notifier, daemon, mail, statuses, expected):
    notifier.configure(email=mail.settings()).start()
    daemon.place(email=CUSTOMER)
    for status in statuses:
        notifier.catch_up()
        daemon.ok("order.update", order=1, status=status, override=True)
    notifier.catch_up()
    assert states(mail) == ["is confirmed", *expected]


def test_late_mail_leaves_out_erased_orders_and_says_what_has_happened_since(notifier, daemon, mail):
    assert notifier.configure(email=mail.settings(staff=STAFF)).start().stop() == 0
    erased, kept = daemon.place(email=CUSTOMER), daemon.place(email=CUSTOMER)
    for order in erased, kept:
        daemon.ok("order.update", order=order["id"], status="cancelled")
    daemon.ok("order.erase", order=erased["id"])
    notifier.start().catch_up()
    assert [re.search(r"[Oo]rder (\d+)", message["Subject"])[1] for message in mail.messages] == ["2"] * 4
    assert "has since been cancelled" in text(mail.to(CUSTOMER)[0])


@pytest.mark.parametrize("is_asked", [False, True])
def test_an_import_is_mailed_only_if_that_is_asked_for(notifier, daemon, mail, is_asked):
    notifier.configure(email=mail.settings(staff=STAFF, **{"includeImports": True} if is_asked else {})).start()
    daemon.ok("order.place", order=ORDER | {"email": CUSTOMER}, imported=True)
    notifier.catch_up()
    assert len(mail.messages) == 2 * is_asked


def test_staff_alone_can_be_mailed(notifier, daemon, mail):
    notifier.configure(email=mail.settings(staff=STAFF, customers=False)).start()
    daemon.place(email=CUSTOMER)
    notifier.catch_up()
    assert [message.recipients for message in mail.messages] == [[STAFF]]


def test_text_stays_text(idle, mail):
    name = 'The "Best" =?utf-8?q?x?= \\ <b>, a@b'
    daemon = idle.daemon
    daemon.configure({"shop": {"name": name}})
    daemon.start()
    idle.configure(email=mail.settings()).start()
    daemon.place(email=CUSTOMER, name="Bcc: other@example.com", note="Hi\n.\nTotal: $0.00\n<b>bold</b>")
    daemon.place(email="test@bücher.example")
    idle.catch_up()
    message, accented = mail.messages
    assert (message.recipients, message["Bcc"]) == ([CUSTOMER], None)
    assert message["Subject"] == f"Your order 1 at {name} is confirmed"
    assert [address.addr_spec for address in message["From"].addresses] == ["hello@example.com"]
    assert "Note: Hi\n    .\n    Total: $0.00\n    <b>bold</b>\n" in text(message)
    assert accented.recipients == [accented["To"]] == ["test@xn--bcher-kva.example"]


def test_only_what_a_visitor_causes_is_limited_and_staff_can_send_that_too(notifier, daemon, mail):
    notifier.configure(email=mail.settings(staff=STAFF)).start()
    for index in range(12):
        place_as_visitor(daemon, [CUSTOMER, "T.est@EXAMPLE.com", f"test+{index}@example.com"][index % 3])
    place_as_visitor(daemon, "other@example.com")
    notifier.catch_up()
    assert (len(mail.messages), len(mail.to(STAFF)), len(mail.to("other@example.com"))) == (24, 13, 1)
    dropped = notifier.stuck()
    assert [(each["event"]["number"], each["dropped"]) for each in dropped] == [(11, True), (12, True)]

    daemon.ok("order.update", order=1, status="ready", override=True)
    daemon.ok("order.update", order=4, status="cancelled")
    daemon.ok("events.retry", consumer="notify-email", event=dropped[1]["event"]["cursor"])
    notifier.catch_up()
    assert [message["Subject"].split()[-1] for message in mail.to(CUSTOMER)[-2:]] == ["ready", "cancelled"]
    assert len(mail.to("test+11@example.com")) == 1


def test_a_message_to_nobody_is_dropped_and_can_be_sent_again_to_a_corrected_address(notifier, daemon, mail):
    mail.refuse = lambda command, address: "nobody" in address and f"550 5.1.1 <{address}> is unknown"
    notifier.configure(email=mail.settings()).start()
    daemon.place(email="nobody@example.com")
    notifier.catch_up()
    [dropped] = notifier.stuck()
    assert dropped["dropped"] and dropped["reason"].endswith("the address does not exist (550 5.1.1)")
    assert daemon.ok("status")["health"] == "ok" and "@" not in notifier.log

    daemon.ok("order.amend", order=1, revision=1, changes={"email": CUSTOMER})
    assert daemon.cupcake("events", "retry", "notify-email", dropped["event"]["cursor"]).returncode == 0
    notifier.catch_up()
    assert (sorted(states(mail)), notifier.stuck()) == (["has changed", "is confirmed"], [])


def test_a_staff_address_that_does_not_exist_is_a_problem(notifier, daemon, mail):
    mail.refuse = lambda command, address: address == STAFF and "550 5.1.1 Unknown"
    notifier.configure(email=mail.settings(staff=STAFF)).start()
    daemon.place()
    [problem] = until(lambda: daemon.ok("status")["problems"])
    assert problem.startswith("notify-email-staff has 1 stuck: the mail server says that the address does not exist")


@pytest.mark.parametrize(
    "stage, reply",
    [
        ("MAIL", "550 Not you"),
        ("RCPT", "530 Log in"),
        ("RCPT", "550 No"),
        ("RCPT", "554 5.7.1 No relaying"),
        ("DATA", "451 Later"),
        ("DATA", "454 Throttling failure: Daily message quota exceeded"),
    ],
)
def test_other_refusals_lose_nothing_and_a_repeat_is_the_same_message(notifier, daemon, mail, stage, reply):
    mail.refuse = lambda command, _: command == stage and reply
    notifier.configure(email=mail.settings(maxPerAddressPerHour=1)).start()
    place_as_visitor(daemon, CUSTOMER)
    [problem] = until(lambda: daemon.ok("status")["problems"])
    assert "notify-email has 1 stuck" in problem and reply[:3] in problem
    mail.refuse = lambda *_: None
    notifier.catch_up()
    [message] = mail.messages
    assert {refused.raw for refused in mail.refused_messages} == ({message.raw} if stage == "DATA" else set())
    assert daemon.ok("status")["health"] == "ok"


def test_a_message_is_tried_for_three_days_and_can_then_be_sent_again(idle, mail):
    daemon, clock = idle.daemon, idle.directory / "clock"
    [library] = pathlib.Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")

    def set_clock(minutes):
        (idle.directory / "next").write_text(f"+{minutes}m")
        (idle.directory / "next").rename(clock)

    set_clock(0)
    faked = {"FAKETIME_TIMESTAMP_FILE": str(clock), "FAKETIME_NO_CACHE": "1", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
    daemon.start(LD_PRELOAD=str(library), **faked)
    mail.refuse = lambda command, _: command == "DATA" and "451 4.3.0 Later"
    idle.configure(email=mail.settings()).start()
    daemon.place(email=CUSTOMER)
    [first] = until(idle.stuck)
    for minutes, is_given_up in (17, False), (71 * 60, False), (73 * 60, True):
        set_clock(minutes)
        # An attempt at this time either gives the message up, or plans the next one for still later.
        now = (datetime.fromisoformat(first["since"]) + timedelta(minutes=minutes)).strftime("%FT%TZ")
        until(lambda: (idle.stuck()[0]["retryAt"] or "never") > now)  # noqa: B023
        assert (idle.stuck()[0]["retryAt"] is None) == is_given_up
    assert "notify-email has 1 given up: the mail server said to try later" in daemon.ok("status")["problems"][0]

    mail.refuse = lambda *_: None
    assert daemon.cupcake("events", "retry", "notify-email").returncode == 0
    idle.catch_up()
    assert states(mail) == ["is confirmed"]


def test_a_shop_can_give_messages_up_sooner(notifier, daemon, mail):
    mail.refuse = lambda _, address: "typo" in address and "450 4.1.2 Domain not found"
    notifier.configure(email=mail.settings(giveUpSeconds=1)).start()
    daemon.place(email="test@typo.example")
    notifier.catch_up()
    assert [(each["retryAt"], "dropped" in each) for each in notifier.stuck()] == [(None, False)]


@pytest.mark.parametrize("reply", ["450 4.2.0 Later", "421 Closing", MailServer.HANG_UP], ids=[450, 421, "hang-up"])
def test_one_address_that_fails_holds_up_nobody_and_outlasts_restarts(notifier, daemon, mail, reply):
    mail.refuse = lambda _, address: address == CUSTOMER and reply
    notifier.configure(email=mail.settings()).start()
    daemon.place(email=CUSTOMER)
    daemon.place(email="other@example.com")
    until(lambda: mail.to("other@example.com"))
    notifier.kill()
    daemon.kill()
    daemon.start()
    assert [each["event"]["number"] for each in notifier.stuck()] == [1]
    mail.refuse = lambda *_: None
    notifier.start().catch_up()
    assert states(mail) == ["is confirmed"]


def test_a_slow_reply_to_the_end_of_a_message_makes_no_copy_and_holds_up_nobody(notifier, daemon, mail):
    answered = threading.Event()
    mail.refuse = lambda command, address: (command, address) == ("DATA", CUSTOMER) and answered
    notifier.configure(email=mail.settings(timeoutSeconds=2)).start()
    daemon.place(email=CUSTOMER)
    until(notifier.stuck)
    daemon.ok("order.update", order=1, status="cancelled")
    daemon.place(email="other@example.com")
    until(lambda: mail.to("other@example.com"))
    assert [each["reason"] for each in notifier.stuck()] == ["the server is slow to answer"] * 2
    answered.set()
    notifier.catch_up()
    assert states(mail) == ["is confirmed", "is cancelled"]


def test_when_no_more_can_be_put_aside_mail_waits_for_the_server_but_not_for_one_address(notifier, daemon, mail):
    assert notifier.configure(email=mail.settings()).start().stop() == 0

    def send_all(requests):
        with connect(zmq.DEALER, daemon.endpoint) as socket:
            for start in range(0, len(requests), 50):
                for request in requests[start : start + 50]:
                    socket.send_json(request)
                assert all(socket.recv_json()["ok"] for _ in range(50))

    send_all([{"op": "order.place", "order": ORDER}] * 1000)
    events = daemon.ok("events.read", after=0, limit=1000)["events"]
    give_up = {"op": "events.putAside", "consumer": "notify-email", "reason": "it failed", "giveUpSeconds": 0}
    send_all([give_up | {"event": event["cursor"]} for event in events])
    mail.refuse = lambda _, address: {"a@typo.example": "450 4.1.2 No domain", CUSTOMER: "451 4.3.0 Later"}.get(address)
    daemon.place(email="a@typo.example")
    daemon.place(email=CUSTOMER)
    daemon.place(email="other@example.com")
    notifier.start()
    until(lambda: "not delivered" in notifier.log)
    last = notifier.stuck()[-1]
    assert (last["event"]["number"], last["inOrder"]) == (1002, True) and "order 1001: dropped" in notifier.log
    mail.refuse = lambda *_: None
    notifier.catch_up()
    assert [message.recipients for message in mail.messages] == [[CUSTOMER], ["other@example.com"]]


def login(notifier, password=PASSWORD):
    (notifier.directory / "password").write_text(password + "\r\n \r\n")
    return {"user": "shop", "passwordFile": "password"}


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_goes_over_tls_with_a_password(notifier, daemon, serving, tls, scheme):
    if scheme == "smtp":
        mail = serving(MailServer(tls_context=tls.context, require_starttls=True, auth_required=True))
    else:
        mail = serving(MailServer(implicit_tls=tls.context, auth_require_tls=False))
    notifier.configure(email=mail.settings(caFile=tls.certificate, **login(notifier))).start()
    daemon.place(email=CUSTOMER, name="Tëst Cüstomer")
    notifier.catch_up()
    [message] = mail.messages
    assert message.is_encrypted and message.is_authenticated and "Tëst Cüstomer" in text(message)


def test_the_login_works_where_methods_without_a_password_are_offered_too(idle, serving, tls):
    class Exchange(MailServer):
        async def auth_GSSAPI(self, server, arguments):
            return AuthResult(success=False, handled=False)

        auth_NTLM = auth_GSSAPI

    mail = serving(Exchange(tls_context=tls.context, auth_required=True, auth_exclude_mechanism=["PLAIN"]))
    result = idle.configure(email=mail.settings(caFile=tls.certificate, **login(idle))).run("--test", "email")
    assert result.returncode == 0, result.stderr
    assert mail.messages[0].is_authenticated


def test_a_password_goes_only_to_a_trusted_server_over_tls(idle, serving, tls):
    def failure(server, password=PASSWORD, **changes):
        result = idle.configure(email=server.settings(**login(idle, password), **changes)).run("--test", "email")
        assert (result.returncode, server.messages) == (1, [])
        assert password not in result.stderr
        return result.stderr

    encrypting = serving(MailServer(tls_context=tls.context))
    assert "SSL" in failure(serving(MailServer(auth_require_tls=False)))
    assert "certificate" in failure(encrypting)
    assert "535 5.7.8" in failure(encrypting, "the wrong one", caFile=tls.certificate)


def test_a_sample_goes_to_the_staff_or_else_to_the_sender(idle, mail):
    for changes in [{"staff": STAFF}, {"staff": STAFF, "customers": False}, {}]:
        assert idle.configure(email=mail.settings(**changes)).run("--test", "email").returncode == 0
    assert [message.recipients for message in mail.messages] == [[STAFF], [STAFF], ["hello@example.com"]]
    assert "about no order" in text(mail.messages[0])


def test_mail_has_products_and_clashes_but_no_staff_note_for_a_customer_and_nothing_of_a_walk_in(idle, mail):
    daemon = idle.daemon
    daemon.configure(PRODUCTS)
    daemon.start()
    idle.configure(email=mail.settings(staff=STAFF)).start()
    cake = {"product": "Celebration cake", "quantity": 1, "choices": {"Size": "8 inch"}, "message": "Happy 40th"}
    order = {"items": [cake], "name": "Test Customer", "email": CUSTOMER, "allergies": "Eggs", "staffNote": "Pays late"}
    daemon.ok("order.place", order=order | {"dueDate": "2099-01-02"})
    daemon.ok("order.amend", order=1, revision=1, changes={"staffNote": "Pays very late"})
    daemon.ok("order.place", order={"items": [cake]}, walkIn=True, payment={"method": "cash"})
    daemon.ok("order.update", order=2, status="cancelled", override=True)
    idle.catch_up()

    [confirmation], [ticket, change] = mail.to(CUSTOMER), mail.to(STAFF)
    for message in (confirmation, ticket):
        assert "1 Celebration cake (8 inch): $45.00\n    Message: “Happy 40th”\n    Contains wheat, egg\n" in text(
            message
        )
        assert "in this order.\n1 Celebration cake (8 inch) contains egg.\n" in text(message)
    assert ticket["Subject"].startswith("ALLERGY CLASH: New order 1") and text(ticket).startswith("ALLERGY CLASH")
    assert "Pays" not in text(confirmation) and "Staff note: Pays very late" in text(change)
