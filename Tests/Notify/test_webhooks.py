import base64
import threading
import time
from datetime import datetime

from harness import PATIENCE, until
from notifier import SECRET
from receivers import WebhookReceiver


def numbers(receiver):
    return [body["data"]["number"] for body in receiver.accepted()]


def test_every_event_of_an_order_and_none_of_favorites_arrives_signed_from_the_first_run_on(notifier, daemon, receiver):
    daemon.place()
    start = daemon.ok("events.read", after=0)["events"][-1]["cursor"]
    notifier.configure(receiver.settings()).start()
    order = daemon.place()["id"]
    daemon.ok("order.amend", order=order, revision=1, changes={"note": "Ring twice"})
    daemon.ok("order.pay", order=order, cents=100, method="cash")
    daemon.ok("order.refund", order=order, cents=100, method="cash")
    daemon.ok("order.update", order=order, status="cancelled")
    daemon.ok("order.erase", order=order)
    daemon.ok("favorites.add", user="Zoë", resort="vail-ski-resort")
    daemon.ok("favorites.remove", user="Zoë", resort="vail-ski-resort")
    notifier.catch_up()

    events = daemon.ok("events.read", after=start)["events"]
    assert len({event["event"] for event in events}) == 8
    events = [event for event in events if event["event"].startswith("order.")]
    bodies = [{"type": event["event"], "timestamp": event["at"], "data": event} for event in events]
    assert receiver.accepted() == bodies
    assert [attempt.headers["webhook-id"] for attempt in receiver.attempts] == [event["id"] for event in events]
    assert receiver.attempts[0].headers["Content-Type"] == "application/json"
    assert notifier.stop() == 0
    lines = [line.removeprefix("cupcake-notify: ") for line in notifier.log.splitlines()]
    assert lines == [f"ready: notify-books for {daemon.endpoint}", "stopping", "stopped"]


def test_a_webhook_gets_the_kinds_that_it_names_and_the_order_if_it_asks(notifier, daemon, receiver):
    notifier.configure(receiver.settings(events=["order.paid"], includeOrder=True)).start()
    order = daemon.place(name="Tëst Cüstomer")
    paid = daemon.ok("order.pay", order=order["id"], cents=100, method="cash")["order"]
    daemon.place()
    notifier.catch_up()
    [body] = receiver.accepted()
    assert (body["type"], body["data"]["order"]) == ("order.paid", paid)


def test_a_webhook_gets_favorites_if_it_names_their_kind(notifier, daemon, receiver):
    notifier.configure(receiver.settings(events=["favorite.added"])).start()
    for verb in "add", "remove":
        daemon.ok(f"favorites.{verb}", user="Zoë", resort="vail-ski-resort")
    notifier.catch_up()
    assert [(body["type"], body["data"]["user"]) for body in receiver.accepted()] == [("favorite.added", "Zoë")]


def test_pauses_grow_and_a_retry_has_the_same_id(notifier, daemon, receiver):
    receiver.answer = lambda _: ({1: 500, 2: 404}.get(len(receiver.attempts), 202), {})
    notifier.configure(receiver.settings()).start()
    daemon.place()
    notifier.catch_up()
    first, second, third = receiver.attempts
    assert second.time - first.time < 10
    assert third.time - second.time >= 1
    assert len({(attempt.headers["webhook-id"], attempt.body) for attempt in receiver.attempts}) == 1
    until(lambda: "no longer stuck" in notifier.log)
    assert "the receiver answered 500" in notifier.log
    assert "private" not in notifier.log and SECRET[6:] not in notifier.log


def test_retry_after_is_obeyed_up_to_an_hour(notifier, daemon, receiver):
    receiver.answer = lambda _: (429, {"Retry-After": 2 if len(receiver.attempts) == 1 else 10**12})
    notifier.configure(receiver.settings()).start()
    daemon.place()
    until(lambda: notifier.log.count("answered 429") == 2)
    assert 3500 < datetime.fromisoformat(notifier.stuck()[0]["retryAt"]).timestamp() - time.time() <= 3601
    assert receiver.attempts[1].time - receiver.attempts[0].time >= 2
    assert notifier.stop() == 0


def test_a_failing_webhook_stays_in_order_and_is_named_in_status(notifier, daemon, receiver):
    receiver.answer = lambda attempt: (500 if attempt.verified()["data"]["number"] == 1 else 200, {})
    notifier.configure(receiver.settings()).start()
    daemon.place()
    daemon.place()
    until(lambda: len(receiver.attempts) > 1)
    assert daemon.ok("status")["problems"][0].startswith("notify-books has 1 stuck: the receiver answered 500")
    receiver.answer = lambda _: (200, {})
    notifier.catch_up()
    assert numbers(receiver) == [1, 2]


def test_a_410_stops_the_webhook_until_staff_send_the_event_again(notifier, daemon, receiver):
    receiver.answer = lambda _: (410, {})
    notifier.configure(receiver.settings()).start()
    daemon.place()
    [problem] = until(lambda: daemon.ok("status")["problems"])
    assert "1 given up: the receiver answered 410" in problem and "this webhook stops" in problem
    assert notifier.stop() == 0
    daemon.place()
    notifier.start()
    assert daemon.ok("events.read", consumer="notify-books")["events"] == [] and len(receiver.attempts) == 1
    receiver.answer = lambda _: (200, {})
    assert daemon.cupcake("events", "retry", "notify-books").returncode == 0
    notifier.catch_up()
    assert numbers(receiver) == [1, 2]


def test_loopback_is_reached_without_a_proxy(idle, receiver, mail, serving):
    proxy = serving(WebhookReceiver())
    idle.environment |= dict.fromkeys(["ALL_PROXY", "http_proxy"], f"http://127.0.0.1:{proxy.server_port}")
    idle.configure(receiver.settings(), email=mail.settings())
    assert [idle.run("--test", name).returncode for name in ["books", "email"]] == [0, 0]
    assert (len(proxy.attempts), len(receiver.attempts), len(mail.messages)) == (0, 1, 1)


def test_a_redirect_is_a_failure(notifier, daemon, receiver, serving):
    elsewhere = serving(WebhookReceiver())
    receiver.answer = lambda _: (307, {"Location": elsewhere.url})
    notifier.configure(receiver.settings()).start()
    daemon.place()
    until(lambda: "redirects are not followed" in notifier.log)
    assert (elsewhere.attempts, notifier.behind()) == ([], {"notify-books": 1})


def test_receivers_that_hang_time_out_and_hold_up_no_other(notifier, daemon, receiver, serving):
    hanging, released = serving(WebhookReceiver()), threading.Event()
    hanging.answer = lambda _: released.wait(PATIENCE) and (200, {})
    # There are more of them than the machine is likely to have cores.
    patient = [hanging.settings(f"slow-{index}", timeoutSeconds=600) for index in range(20)]
    hanging.socket.listen(100)
    notifier.configure(*patient, hanging.settings("hasty", timeoutSeconds=1), receiver.settings()).start()
    daemon.place()
    until(lambda: len(hanging.attempts) >= 21)
    daemon.place()
    until(lambda: numbers(receiver) == [1, 2] and "hasty: event" in notifier.log)
    assert "Timeout was reached" in notifier.log
    consumers = {consumer["name"]: consumer["behind"] for consumer in daemon.ok("status")["consumers"]}
    assert consumers["notify-hasty"] == 2
    released.set()
    notifier.catch_up()


def test_staff_skip_an_event_by_acknowledging_it(notifier, daemon, receiver):
    receiver.answer = lambda attempt: (400 if attempt.verified()["data"]["number"] == 1 else 200, {})
    notifier.configure(receiver.settings()).start()
    daemon.place()
    daemon.place()
    until(lambda: receiver.attempts)
    daemon.ok("events.ack", consumer="notify-books", through=receiver.attempts[0].verified()["data"]["cursor"])
    notifier.catch_up()
    assert numbers(receiver) == [2]


def test_a_stop_lets_the_delivery_under_way_be_acknowledged(notifier, daemon, receiver):
    stopping = threading.Event()
    receiver.answer = lambda _: stopping.wait(PATIENCE) and (200, {})
    notifier.configure(receiver.settings()).start()
    daemon.place()
    until(lambda: receiver.attempts)
    notifier.process.terminate()
    until(lambda: "stopping" in notifier.log)
    stopping.set()
    assert notifier.process.wait(PATIENCE) == 0
    assert notifier.behind() == {"notify-books": 0}


def test_each_secret_in_the_file_signs(idle, receiver):
    newer = "whsec_" + base64.b64encode(b"the secret that replaces it!").decode().rstrip("=")
    (idle.directory / "secret").write_text(f"\ufeff{SECRET}\r\n{newer}\r\n")
    assert idle.configure(receiver.settings()).run("--test", "books").returncode == 0
    [attempt] = receiver.attempts
    assert attempt.verified(SECRET)["type"] == attempt.verified(newer)["type"] == "notify.test"


def test_https_needs_a_certificate_that_is_trusted(idle, serving, tls):
    receiver = serving(WebhookReceiver(tls.context))
    result = idle.configure(receiver.settings()).run("--test", "books")
    assert (result.returncode, receiver.attempts) == (1, [])
    assert "certificate" in result.stderr
    assert idle.configure(receiver.settings(caFile=tls.certificate)).run("--test", "books").returncode == 0
    assert len(receiver.accepted()) == 1
