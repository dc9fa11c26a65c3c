"""People's sessions, devices, PINs and approvals, over HTTP."""

import datetime
import json
import pathlib
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import zmq
from cluster_tools import leader_and_standby
from gateway import STAFF, TOKEN, Gateway
from harness import ORDER, connect, until
from people import OTHER_PIN, PIN, Device, add_person, invite, signed_in

REFUND = {"cents": 10, "method": "cash"}


def name_in(web, headers):
    """Whose session the headers hold. A route for staff must agree."""
    session = web.get("/api/session", headers).json
    assert web.get("/api/orders", headers).status == (200 if session["staff"] else 401)
    return session.get("name")


def restart_daemon(web, **later):
    """Kills the daemon, and starts it with its clock ahead by this much."""
    [library] = pathlib.Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
    offset = f"+{int(datetime.timedelta(**later).total_seconds())}"
    web.daemon.kill()
    web.daemon.start(LD_PRELOAD=str(library), FAKETIME=offset, FAKETIME_DONT_FAKE_MONOTONIC="1")
    until(lambda: web.get("/healthz").status == 200)


def paid_order(daemon):
    order = daemon.place()
    daemon.ok("order.pay", order=order["id"], cents=order["totalCents"], method="cash")


def approval(device, name="Olive", pin=OTHER_PIN):
    return {"Approval": device.ask("POST", "/api/session/approvals", {"name": name, "pin": pin}).json["secret"]}


def test_a_code_works_once_and_for_ten_minutes(web):
    used, fresh, late = (invite(web) for _ in range(3))

    def enrol(code):
        return web.ask("POST", "/api/device", {"code": code}).status

    assert [enrol(used), enrol(used)] == [200, 401]
    restart_daemon(web, minutes=8)
    assert [enrol(used), enrol(fresh)] == [401, 200]
    restart_daemon(web, minutes=10)
    assert enrol(late) == 401


def test_a_pin_is_worth_nothing_without_an_enrolled_device_and_cookies_are_kept_from_scripts(web):
    add_person(web, "Ana", "owner")
    for headers in [{}, {"Cookie": "cupcake_device=" + "0" * 32}]:
        assert web.get("/api/device", headers).status == 401
        replies = [web.ask("POST", "/api/session", {"name": name, "pin": PIN}, headers) for name in ["Ana", "Nobody"]]
        assert replies[0].status == 401 and replies[0].text == replies[1].text
    reply = Device(web).ask("POST", "/api/session", {"name": "Ana", "pin": PIN}, {"X-Forwarded-Proto": "https"})
    cookies = reply.headers.get_all("Set-Cookie")
    assert [{"HttpOnly", "SameSite=Strict", "Secure"} <= set(cookie.split("; ")) for cookie in cookies] == [True, True]


def test_a_session_ends_on_the_server_at_sign_out_and_at_the_next_sign_in(web):
    device = signed_in(web, "Ana", "counter")
    add_person(web, "Ben", "kitchen")
    first = device.headers
    second = device.sign_in("Ana").headers
    assert [name_in(web, first), name_in(web, second)] == [None, "Ana"]
    assert device.try_pin("Ben", OTHER_PIN).status == 401 and name_in(web, second) == "Ana"
    third = device.sign_in("Ben").headers
    assert [name_in(web, second), name_in(web, third)] == [None, "Ben"]
    device.ask("DELETE", "/api/session")
    assert name_in(web, third) is None and device.ask("GET", "/api/device").status == 200


def test_a_session_lasts_through_a_restart_of_both_programs_until_its_day_is_over(web):
    kept, ended = signed_in(web, "Ana", "counter"), signed_in(web, "Ben", "counter")
    copy = ended.headers
    ended.ask("DELETE", "/api/session")
    web.stop()
    restart_daemon(web.start(), hours=15)
    assert [name_in(web, kept.headers), name_in(web, copy)] == ["Ana", None]
    restart_daemon(web, hours=16)
    assert name_in(web, kept.headers) is None

    # A device stays enrolled while it is used.
    restart_daemon(web, days=89)
    kept.sign_in("Ana")
    restart_daemon(web, days=91)
    assert [device.try_pin("Ana", PIN).status for device in [kept, ended]] == [200, 401]


def test_sessions_their_ends_and_wrong_pins_last_through_a_takeover():
    with leader_and_standby() as (leader, standby):
        web = Gateway(leader).start("--endpoint", f"{standby.tcp},{leader.tcp}")
        try:
            kept, ended = signed_in(web, "Ana", "counter"), signed_in(web, "Ben", "counter")
            copy = ended.headers
            ended.ask("DELETE", "/api/session")
            ended.try_pin("Ben", OTHER_PIN)
            assert leader.stop() == 0
            until(lambda: web.get("/healthz").status == 200)
            assert [name_in(web, kept.headers), name_in(web, copy)] == ["Ana", None]
            assert [device["wrongPins"] for device in web.get("/api/devices", STAFF).json["devices"]] == [0, 1]
            assert name_in(web, ended.sign_in("Ben").headers) == "Ben"
        finally:
            assert web.stop() == 0


ENDINGS = {
    "sign-out": lambda web, device: web.ask("DELETE", "/api/session", None, device.headers),
    "person removed": lambda web, device: web.ask("DELETE", "/api/staff/Ana", None, STAFF),
    "device removed": lambda web, device: web.ask("DELETE", f"/api/devices/{device.id}", None, STAFF),
    "PIN reset": lambda web, device: add_person(web, "Ana", "counter", OTHER_PIN),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_open_streams_end_with_their_session_and_tell_nothing_more(web, daemon, ending):
    daemon.place()
    device, other = signed_in(web, "Ana", "counter"), signed_in(web, "Ben", "counter")
    streams = [device.ask("GET", target) for target in ["/api/events/orders", "/api/events/orders/1"]]
    other_stream = other.ask("GET", "/api/events/orders")
    for stream in [*streams, other_stream]:
        stream.snapshot()
    ENDINGS[ending](web, device)
    daemon.ok("order.update", order=1, status="preparing")
    assert other_stream.event()["status"] == "preparing"
    for stream in streams:
        assert list(iter(stream.event, None)) in ([], [{"event": "interrupted"}])
    assert name_in(web, device.headers) is None


def test_a_quiet_stream_ends_too_and_a_person_added_again_gets_no_old_session(web):
    device = signed_in(web, "Ana", "counter")
    stream = device.ask("GET", "/api/events/orders")
    stream.snapshot()
    web.ask("DELETE", "/api/staff/Ana", None, STAFF)
    add_person(web, "Ana", "counter")
    assert stream.event() is None and name_in(web, device.headers) is None


def test_a_new_role_holds_at_once_in_an_open_session(web):
    device = signed_in(web, "Ana", "owner")
    assert device.ask("GET", "/api/report").status == 200
    web.ask("PUT", "/api/staff/Ana", {"role": "counter"}, STAFF)
    assert device.ask("GET", "/api/report").status == 403


def test_guesses_hold_up_only_that_person_on_that_device_even_when_sent_together(web):
    add_person(web, "Ana", "counter")
    guesser, other = signed_in(web, "Ben", "counter"), Device(web)
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda index: guesser.try_pin("Ana", f"9000{index:02}"), range(12)))
    assert sorted(reply.faults["pin"] for reply in replies) == ["limit_reached"] * 7 + ["unknown_value"] * 5
    assert guesser.try_pin("ana", PIN).faults == {"pin": "limit_reached"}, "even the right PIN has to wait"
    for _ in range(10):
        web.ask("POST", "/api/session", {"name": "Ana", "pin": OTHER_PIN})
    other.sign_in("Ana")
    guesser.sign_in("Ben")
    assert [device["wrongPins"] for device in web.get("/api/devices", STAFF).json["devices"]] == [5, 0]

    # The pause ends, but a crash does not bring the free guesses back.
    restart_daemon(web, minutes=10)
    assert [guesser.try_pin("Ana", OTHER_PIN).faults["pin"] for _ in range(2)] == ["unknown_value", "limit_reached"]
    restart_daemon(web, minutes=20)
    guesser.sign_in("Ana")


def test_approving_and_changing_a_pin_are_no_way_round_the_limit_on_guesses(web):
    add_person(web, "Olive", "owner", OTHER_PIN)
    device = signed_in(web, "Ana", "counter")
    for method, target, body in [
        ("POST", "/api/session/approvals", {"name": "Olive", "pin": PIN}),
        ("PUT", "/api/session/pin", {"pin": OTHER_PIN, "newPin": OTHER_PIN}),
    ]:
        codes = [device.ask(method, target, body).faults["pin"] for _ in range(6)]
        assert codes == ["unknown_value"] * 5 + ["limit_reached"]


def test_guesses_at_codes_are_limited_for_each_address(web):
    code = invite(web)
    statuses = [web.ask("POST", "/api/device", {"code": "AAAAA-AAAAA"}).status for _ in range(40)]
    assert statuses[:20] == [401] * 20 and 429 in statuses
    assert web.ask("POST", "/api/device", {"code": code}, source="127.0.0.2").status == 200


def test_pins_that_are_easy_or_not_six_digits_are_refused_without_being_repeated(web):
    for pin in ["123456", "987654", "000000", "121212", "481481", "48190", "4819027", "48190a", "４８１９０２", 481902]:
        reply = web.ask("PUT", "/api/staff/Ana", {"role": "owner", "pin": pin}, STAFF)
        assert reply.faults == {"pin": "bad_format"} and str(pin) not in reply.text
    assert web.get("/api/staff", STAFF).json["staff"] == []


def test_an_approval_serves_one_change_in_its_own_session_and_the_history_names_both(web, daemon):
    paid_order(daemon)
    add_person(web, "Olive", "owner", OTHER_PIN)
    device, other = signed_in(web, "Ana", "counter"), signed_in(web, "Ben", "counter")

    def refund(sender, headers, query=""):
        return sender.ask("POST", f"/api/orders/1/refunds{query}", REFUND, headers)

    assert refund(device, {}).faults == {"approval": "required"}
    assert device.ask("POST", "/api/session/approvals", {"name": "Ben", "pin": PIN}).faults == {"name": "unknown_value"}
    given = approval(device)
    assert refund(other, given).status == 403
    assert [device.ask("GET", target, None, given).status for target in ["/api/report", "/api/staff"]] == [403, 403]
    assert [refund(device, given, query).status for query in ["?preview=true"] * 2 + [""] * 2] == [200, 200, 200, 403]
    [event] = [event for event in daemon.ok("order.history", order=1)["events"] if event["event"] == "order.refunded"]
    assert (event["by"], event["approvedBy"]) == ("Ana", "Olive")


def test_no_pin_or_secret_reaches_a_log_the_journal_an_event_or_the_feed(web, daemon):
    with connect(zmq.SUB, daemon.feed) as feed:
        feed.subscribe("")
        feed.subscribe("orders/")
        feed.recv_multipart()
        paid_order(daemon)
        add_person(web, "Olive", "owner", OTHER_PIN)
        wrong, changed, unused_code = "650392", "827364", invite(web)
        device = signed_in(web, "Ana", "counter")
        secrets = list(device.cookies.values())
        device.try_pin("Ana", wrong)
        given = approval(device)
        assert device.ask("POST", "/api/orders/1/refunds", REFUND, given).status == 200
        assert device.ask("PUT", "/api/session/pin", {"pin": PIN, "newPin": changed}).status == 200
        device.sign_in("Ana", changed).ask("POST", "/api/orders", ORDER)
        broadcasts = []
        while not any(b'"placed"' in frame and b'"number":2' in frame for frame in broadcasts):
            broadcasts += feed.recv_multipart()
    answers = [web.get(target, STAFF).text for target in ["/api/queue", "/api/staff", "/api/devices", "/metrics"]]
    answers.append(json.dumps(daemon.ok("order.history", order=1)))
    assert web.stop() == daemon.stop() == 0
    files = b"\n".join(daemon.files().values()).decode(errors="replace")
    everything = "\n".join([web.log, daemon.log, files, *answers, b"\n".join(broadcasts).decode(errors="replace")])

    secrets += [*device.cookies.values(), given["Approval"], unused_code, unused_code.replace("-", ""), TOKEN]
    assert [secret for secret in secrets if secret in everything] == []
    # Six digits could be part of a checksum or an id by chance.
    assert re.findall(rf"\b(?:{PIN}|{OTHER_PIN}|{wrong}|{changed})\b", everything) == []
    assert "$argon2id$" in files and everything.count("$argon2") == files.count("$argon2")


def test_a_request_that_names_its_person_is_refused_in_anybody_elses_session_or_in_none(web, daemon):
    device = signed_in(web, "Zoë B", "counter")
    as_zoe = {"Signed-In-As": "Zo%C3%AB%20B"}
    assert device.ask("POST", "/api/orders", ORDER, as_zoe).status == 201
    add_person(web, "Ana", "counter")
    assert device.sign_in("Ana").ask("PUT", "/api/orders/1/status", {"status": "preparing"}, as_zoe).status == 401
    device.ask("DELETE", "/api/session")
    assert device.ask("POST", "/api/orders", ORDER, as_zoe).status == 401, "it must not pass as a visitor's"
    assert [order["status"] for order in daemon.orders()] == ["accepted"]
