import json
import re

import pytest
from harness import ORDER, ROOT, until
from receivers import PASSWORD, MailServer

CUSTOMER = "test@example.com"
STAFF = "kitchen@example.com"


def text(message):
    """The body of a message, which must have no defect."""
    assert not message.defects and not any(value.defects for value in message.values())
    assert message.get_content_type() == "text/plain"
    assert message.raw.isascii() and max(map(len, message.raw.split(b"\r\n"))) <= 78
    return message.get_content().replace("\r\n", "\n")


def test_a_confirmation_has_the_receipt_and_the_link_with_accents_intact(idle, mail):
    bakery = json.loads((ROOT / "Config/bakery.json").read_text())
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
        "Order 1\nDelivery on Friday 2 January 2099\n\n6 × Vanilla: £18.00\n6 × Red Velvet with Gold leaf: £25.50\n"
        "Discount: -£4.35\nDelivery: £3.00\nTotal: £42.15\nIncludes VAT 20%: £7.03\n\n"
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
    states = [message["Subject"].removeprefix("Your order 1 at Cupcake Corner ") for message in mail.to(CUSTOMER)]
    assert states == ["is confirmed", "has changed", "is ready", "is cancelled"]
    _, changed, _, cancelled = map(text, mail.to(CUSTOMER))
    assert "6 × Chocolate with frosting" in changed and "Paid: $1.00\nLeft to pay: " in changed
    assert "To be refunded: $1.00" in cancelled
    assert (len(mail.to(STAFF)), len(mail.messages)) == (2, 6)


def test_late_mail_leaves_out_erased_orders_and_says_what_has_happened_since(notifier, daemon, mail):
    assert notifier.configure(email=mail.settings(staff=STAFF)).start().stop() == 0
    erased, kept = daemon.place(email=CUSTOMER), daemon.place(email=CUSTOMER)
    for order in erased, kept:
        daemon.ok("order.update", order=order["id"], status="cancelled")
    daemon.ok("order.erase", order=erased["id"])
    notifier.start().catch_up()
    assert [re.search(r"order (\d+)", message["Subject"])[1] for message in mail.messages] == ["2"] * 3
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
    daemon.place(email="=?utf-8?q?other?=@example.com")
    daemon.place(email="test@bücher.example")
    idle.catch_up()
    message, accented = mail.messages
    assert (message.recipients, message["Bcc"]) == ([CUSTOMER], None)
    assert message["Subject"] == f"Your order 1 at {name} is confirmed"
    assert [address.addr_spec for address in message["From"].addresses] == ["hello@example.com"]
    assert "Note: Hi\n    .\n    Total: $0.00\n    <b>bold</b>\n" in text(message)
    assert accented.recipients == [accented["To"]] == ["test@xn--bcher-kva.example"]
    assert "order 2: its address cannot be used" in idle.log


def test_one_mailbox_gets_only_so_many_messages(notifier, daemon, mail):
    notifier.configure(email=mail.settings(staff=STAFF)).start()
    for index in range(12):
        daemon.place(email=[CUSTOMER, "T.est@EXAMPLE.com", f"test+{index}@example.com"][index % 3])
    daemon.place(email="other@example.com")
    notifier.catch_up()
    assert (len(mail.messages), len(mail.to(STAFF)), len(mail.to("other@example.com"))) == (24, 13, 1)
    assert notifier.log.count("has had 10 messages in an hour") == 2


def test_an_address_that_is_refused_for_good_is_skipped_and_not_named(notifier, daemon, mail):
    mail.refuse = lambda command, address: "nobody" in address and f"550 5.1.1 <{address}> is unknown"
    notifier.configure(email=mail.settings()).start()
    daemon.place(email="nobody@example.com")
    daemon.place(email=CUSTOMER)
    notifier.catch_up()
    assert [message.recipients for message in mail.messages] == [[CUSTOMER]]
    assert "skipped a message about order 1: the mail server refused the recipient with 550 5.1.1" in notifier.log
    assert "@" not in notifier.log and "trying again" not in notifier.log


@pytest.mark.parametrize(
    "stage, reply",
    [("MAIL", "550 Not you"), ("RCPT", "530 Log in"), ("RCPT", "554 5.7.1 No relaying"), ("DATA", "451 Later")],
)
def test_other_refusals_lose_nothing_and_a_repeat_is_the_same_message(notifier, daemon, mail, stage, reply):
    mail.refuse = lambda command, _: command == stage and reply
    notifier.configure(email=mail.settings(maxPerAddressPerHour=1)).start()
    daemon.place(email=CUSTOMER)
    until(lambda: "trying again" in notifier.log)
    mail.refuse = lambda *_: None
    notifier.catch_up()
    [message] = mail.messages
    assert {refused.raw for refused in mail.refused_messages} == ({message.raw} if stage == "DATA" else set())


def test_a_message_that_is_always_put_off_is_given_up(notifier, daemon, mail):
    mail.refuse = lambda _, address: "typo" in address and "450 4.1.2 Domain not found"
    notifier.configure(email=mail.settings(giveUpSeconds=1)).start()
    daemon.place(email="test@typo.example")
    daemon.place(email=CUSTOMER)
    notifier.catch_up()
    assert [message.recipients for message in mail.messages] == [[CUSTOMER]]
    assert "trying again" in notifier.log and "skipped a message about order 1" in notifier.log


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


def test_a_password_goes_only_to_a_trusted_server_over_tls(idle, serving, tls):
    def failure(server, password=PASSWORD, **changes):
        result = idle.configure(email=server.settings(**login(idle, password), **changes)).run("--test", "email")
        assert (result.returncode, server.messages) == (1, [])
        assert password not in result.stderr
        return result.stderr

    encrypting = serving(MailServer(tls_context=tls.context))
    assert "SSL" in failure(serving(MailServer(auth_require_tls=False)))
    assert "certificate" in failure(encrypting)
    assert "Login denied" in failure(encrypting, "the wrong one", caFile=tls.certificate)


def test_a_sample_goes_to_the_staff_or_else_to_the_sender(idle, mail):
    for changes in [{"staff": STAFF}, {"staff": STAFF, "customers": False}, {}]:
        assert idle.configure(email=mail.settings(**changes)).run("--test", "email").returncode == 0
    assert [message.recipients for message in mail.messages] == [[STAFF], [STAFF], ["hello@example.com"]]
    assert "about no order" in text(mail.messages[0])
