"""Placing and finding orders, with and without a terminal."""

import datetime
import json
import re
import shlex
import signal

import pytest
import zmq
from cli_tools import (
    ADDRESS,
    CAKES,
    PLACE,
    Background,
    Proxy,
    Terminal,
    cells,
    complaint,
    on_terminal,
    output,
    reply,
    serve_tcp,
)
from harness import ORDER, PATIENCE, connect, until


def stored(daemon):
    return daemon.ok("order.list")["orders"]


def test_every_option_reaches_the_order(daemon):
    options = ["--sprinkles", "--country", "us", "--note", "Ring twice", "--due", "tomorrow"]
    order = reply(daemon, *PLACE, *options)["order"]
    tomorrow = datetime.date.fromisoformat(order["placedAt"][:10]) + datetime.timedelta(1)
    more = {"addSprinkles": True, "country": "US", "note": "Ring twice", "dueDate": str(tomorrow), "totalCents": 4300}
    assert order.items() >= (ORDER | more).items()
    assert stored(daemon) == [order]
    text = output(daemon, "order", "show", order["id"])
    for part in ["Order 1", "12 Chocolate with frosting and sprinkles", "$43.00", "Springfield 01101 US", "Ring twice"]:
        assert part in text


def test_a_quote_places_nothing(daemon):
    assert re.search(r"Total +\$37\.00", output(daemon, "order", "quote", *CAKES))
    assert stored(daemon) == []


def test_without_a_terminal_every_fault_is_named_and_nothing_is_asked(daemon):
    words = ["order", "place", "--type", "choclate", "--quantity", 99]
    message = complaint(daemon, *words, input="Test Customer\n")
    assert "did you mean Chocolate?" in message
    assert re.findall(r"^  --(\w+):", message, re.MULTILINE) == ["type", "quantity", "name", "street", "city", "zip"]
    result = daemon.cupcake(*words, "--json")
    assert (result.returncode, json.loads(result.stdout)["error"]["code"]) == (1, "invalid")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_order_file_as_an_editor_saves_it(daemon, encoding):
    text = "// From the app\r\n" + json.dumps(ORDER | {"city": "Zürich"}, ensure_ascii=False)[:-1] + ",\r\n}"
    (path := daemon.directory / "order.json").write_bytes(text.encode(encoding))
    assert reply(daemon, "order", "place", "--file", path)["order"]["city"] == "Zürich"


def test_an_order_file_in_another_encoding(daemon):
    text = json.dumps(ORDER | {"city": "Wrocław"}, ensure_ascii=False)
    (path := daemon.directory / "order.json").write_bytes(text.encode("cp1250"))
    assert "line 1 is not UTF-8" in complaint(daemon, "order", "place", "--file", path)
    assert reply(daemon, "order", "place", "--file", path, "--encoding", "cp1250")["order"]["city"] == "Wrocław"


@pytest.mark.parametrize("currency, each, total", [("JPY", "¥300", "¥900"), ("KWD", "0.300 KWD", "0.900 KWD")])
def test_money_has_its_currencys_decimals(shop, currency, each, total):
    shop.configure({"menu": {"currency": currency, "cakeCents": 300}})
    shop.start().place(type=0, quantity=3, extraFrosting=False)
    assert f"Each cake is {each}," in output(shop, "menu")
    for command in ["order show 1", "order list", "report", "order quote --type 0 --quantity 3"]:
        assert f" {total}" in output(shop, *command.split()), command
    assert f",900,{currency}," in output(shop, "order", "export")


def test_a_zip_is_shown_with_its_usual_space_and_exported_as_it_is_stored(daemon):
    daemon.place(zip="sw1a1aa", country="GB")
    assert "Springfield SW1A 1AA GB" in output(daemon, "order", "show", 1)
    assert ",SW1A1AA," in output(daemon, "order", "export")


def test_a_whole_request_on_standard_input_keeps_its_key(daemon):
    request = json.dumps({"op": "order.place", "key": "k", "order": ORDER})
    assert "Placed order 1." in output(daemon, "order", "place", "--file", "-", input=request)
    assert "Order 1 was already placed." in output(daemon, "order", "place", "--file", "-", input=request)


@pytest.mark.parametrize(
    "text, advice", [("", "empty"), ('{\n"a" 1}', "line 2"), ("[{}]", "order import"), ('{"op":"reload"}', "op must")]
)
def test_a_file_that_is_no_order(daemon, text, advice):
    assert advice in complaint(daemon, "order", "place", "--file", "-", input=text)


def test_a_terminal_is_asked_for_what_is_missing_or_wrong(daemon):
    with Terminal(daemon, "order", "place", "--city", "Springfield") as terminal:
        for question, answer in [
            ("Flavor:", "choclate"),
            ("did you mean Chocolate?\nFlavor:", "choc"),
            ("How many:", "12"),
            ("Extras", "frost"),
            ("Another flavor", ""),
            ("Day [", ""),
            ("Name:", "Test Customer"),
            ("Phone:", ""),
            ("Email:", ""),
            ("Street:", "1 Example Street"),
            ("Zip:", "01101"),
            ("Allergies:", ""),
            ("Note:", ""),
        ]:
            terminal.answer(question, answer)
        terminal.answer("Place this order?", "yes")
        assert terminal.finish() == 0
    assert "City:" not in terminal.text
    assert terminal.text.index("$37.00") < terminal.text.index("Place this order?")
    assert stored(daemon)[0].items() >= (ORDER | {"addSprinkles": False}).items()


@pytest.mark.parametrize("answer", ["n", "", "\x04"])
def test_only_a_yes_places_the_order(daemon, answer):
    with Terminal(daemon, *PLACE) as terminal:
        terminal.answer("Place this order?", answer)
        assert terminal.finish() == 1
    assert stored(daemon) == []


def test_the_total_that_was_shown_is_the_only_one_charged(daemon):
    with Terminal(daemon, *PLACE) as terminal:
        terminal.answer("Place this order?", "what?")
        daemon.configure({"menu": {"cakeCents": 300}})
        daemon.ok("reload")
        terminal.answer("Place this order?", "y")
        terminal.wait_for("has changed")
        assert stored(daemon) == []
        terminal.answer("Place this order?", "y")
        assert terminal.finish() == 0
    assert "$49.00" in terminal.text and stored(daemon)[0]["totalCents"] == 4900


def test_a_daemon_killed_between_storing_and_replying_yields_one_order(shop):
    with Proxy(serve_tcp(shop)) as proxy:
        proxy.loses = lambda data: b"totalCents" in data and b"duplicate" not in data
        with Background(shop, *PLACE, "--endpoint", proxy.endpoint, "--timeout", PATIENCE) as client:
            until(lambda: stored(shop))
            shop.kill()
            until(lambda: proxy.turned_away >= 5)
            shop.start()
            assert client.wait(PATIENCE) == 0, client.err
    assert len(stored(shop)) == 1
    assert "Placed order 1." in client.out


@pytest.mark.parametrize("gives_up_by", ["timeout", "signal"])
def test_giving_up_prints_the_key_that_finds_the_order(shop, gives_up_by):
    with Proxy(serve_tcp(shop)) as proxy:
        proxy.loses = lambda data: b"totalCents" in data
        seconds = 2 if gives_up_by == "timeout" else PATIENCE
        with Background(shop, *PLACE, "--endpoint", proxy.endpoint, "--timeout", seconds) as client:
            until(lambda: stored(shop))
            if gives_up_by == "signal":
                client.terminate()
            assert client.wait(PATIENCE) == 3
        assert "outcome is unknown" in client.err
        proxy.loses = lambda data: False
        key = shlex.split(re.search(r"--key \S+", client.err)[0])
        assert reply(shop, *PLACE, "--endpoint", proxy.endpoint, *key)["duplicate"]
    assert len(stored(shop)) == 1


def test_a_stopped_daemon_times_out(daemon):
    daemon.process.send_signal(signal.SIGSTOP)
    assert daemon.endpoint in complaint(daemon, "menu", "--timeout", 0.2, status=3)


def stand_in(shop):
    """A socket in the daemon's place."""
    socket = zmq.Context.instance().socket(zmq.ROUTER)
    socket.rcvtimeo, socket.linger = PATIENCE * 1000, 0
    socket.bind(shop.endpoint)
    return socket


def refuse(socket, client, codes):
    """Answers with these codes, the last until the client ends, and returns the keys that it sent."""
    keys = []
    while client.poll() is None:
        if socket.poll(10):
            sender, body = socket.recv_multipart()
            request = json.loads(body)
            error = {"code": codes[min(len(keys), len(codes) - 1)], "message": "no"}
            answer = {"ok": False, "requestId": request["requestId"], "error": error}
            socket.send_multipart([sender, json.dumps(answer).encode()])
            keys.append(request["key"])
    return keys


@pytest.mark.parametrize("codes, status", [(["busy", "busy", "conflict"], 1), (["unavailable"], 3)])
def test_what_is_retryable_is_retried_with_the_same_key(shop, codes, status):
    with stand_in(shop) as socket, Background(shop, *PLACE, "--timeout", PATIENCE) as client:
        keys = refuse(socket, client, codes)
    assert len(keys) >= 3 and len(set(keys)) == 1
    assert client.returncode == status
    assert (f"--key {keys[0]}" in client.err) == (status == 3)


def test_busy_after_a_lost_reply_leaves_the_outcome_unknown(shop):
    with stand_in(shop) as first, Background(shop, *PLACE, "--timeout", 2) as client:
        key = json.loads(first.recv_multipart()[1])["key"]
        first.close()
        with stand_in(shop) as second:
            assert set(refuse(second, client, ["busy"])) == {key}
    assert client.returncode == 3 and f"--key {key}" in client.err


def test_a_list_spans_pages_and_takes_filters(daemon):
    with connect(zmq.DEALER, daemon.endpoint) as socket:
        for names in (range(600), range(600, 1003)):
            for name in names:
                socket.send_json(ORDER | {"name": f"Customer {name}"})
            assert all(socket.recv_json()["ok"] for _ in names)
    output(daemon, "order", "cancel", 7)

    def numbers(*options):
        # Lists are read at the lowest priority, so beside other tests a full page can take long.
        return [order["number"] for order in reply(daemon, "order", "list", "--timeout", 600, *options)["orders"]]

    assert numbers() == list(range(1, 1004))
    assert numbers("--status", "cancelled") == [7]
    assert numbers("--status", "open", "--after", 5, "--limit", 2) == [6, 8]
    assert numbers("--search", "CUSTOMER 1002", "--since", "yesterday") == [1003]
    assert numbers("--newest-first", "--after", 5, "--limit", 2) == [4, 3]
    assert numbers("--until", "2000-01-01") == []
    assert len(output(daemon, "order", "list", "--timeout", 600).splitlines()) == 1 + 1003


def test_update_cancel_and_erase(daemon):
    daemon.place()
    assert "can only become preparing" in complaint(daemon, "order", "update", 1, "delivered")
    assert output(daemon, "order", "update", 1, "Preparing") == "Order 1 is preparing.\n"
    assert "before erasing" in complaint(daemon, "order", "erase", 1)
    assert output(daemon, "order", "cancel", 1) == "Order 1 is cancelled.\n"
    for answer, name in [("n", "Test Customer"), ("y", "")]:
        with Terminal(daemon, "order", "erase", 1) as terminal:
            terminal.answer("cannot be undone", answer)
            terminal.finish()
        assert stored(daemon)[0]["name"] == name
    assert "(erased)" in output(daemon, "order", "show", 1)


def test_erasing_an_order_that_is_owed_for_asks(daemon):
    for number in 1, 2:
        daemon.place()
        daemon.ok("order.update", order=number, status="delivered", override=True)
    daemon.ok("order.pay", order=1, cents=1200, method="cash")
    assert "$25.00 is still owed by the customer" in complaint(daemon, "order", "erase", 1)
    with Terminal(daemon, "order", "erase", 1) as terminal:
        terminal.wait_for("$25.00 is still owed by the customer")
        terminal.answer("cannot be undone", "n")
        assert terminal.finish() == 1
    assert stored(daemon)[0]["name"] == "Test Customer"
    output(daemon, "order", "erase", 1, "--yes")
    daemon.ok("order.pay", order=2, cents=3700, method="cash")
    output(daemon, "order", "erase", 2)
    assert [order["name"] for order in stored(daemon)] == ["", ""]


def test_sold_out_and_restock(daemon):
    assert re.search(r"Chocolate +\$1\.00 +sold out", output(daemon, "menu", "sold-out", "chocolate"))
    assert "--type: Chocolate is sold out" in complaint(daemon, *PLACE)
    assert "sold out" not in output(daemon, "menu", "restock", "chocolate")
    output(daemon, *PLACE)


def test_text_cannot_steer_the_terminal(daemon):
    steering = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
    # The daemon refuses control characters, but takes a change of direction, and repeats a bad flavor or key.
    order = daemon.place(name="Test \u202eremotsuC", note="one\ntwo")
    assert "control character" in complaint(daemon, *PLACE, "--note", "\x1b]0;title\x07")
    for words, text in [
        (["order", "show", 1], ""),
        (["order", "list"], ""),
        (["order", "place", "--type", "\x1b[2J\x9b2J", *ADDRESS], ""),
        (["order", "place", "--file", "-"], json.dumps(ORDER | {"\x1b[2J\x9b": 1})),
        (["favorites", "add", "\x1b[2J\x9b"], ""),
        (["\x1b[2J"], ""),
    ]:
        for options in ([], ["--json"]):
            result = daemon.cupcake(*words, *options, input=text)
            assert re.search(r"\\u\{?0*(202e|1b)", result.stdout + result.stderr, re.IGNORECASE), words
            assert not steering.search(result.stdout + result.stderr), words
    assert reply(daemon, "order", "show", 1)["order"] == order


def test_columns_line_up_with_wide_characters(shop):
    flavors = ["Vanilla", "抹茶と小豆", "Cre\u0300me", "🍓 Berry"]
    shop.configure({"menu": {"flavors": [{"name": name, "surchargeCents": 0} for name in flavors]}})
    shop.start()
    for index in range(4):
        shop.place(type=index, name="試験用の長い名前" * 10)
    rows = output(shop, "order", "list").splitlines()[1:]
    assert len(rows) == 4 and len({cells(row[: row.index("$")]) for row in rows}) == 1
    for columns in (45, 60, 80):
        for command in (["list"], ["show", 2]):
            assert max(map(cells, on_terminal(shop, "order", *command, columns=columns).text.splitlines())) <= columns


def test_colour_only_on_a_terminal_and_never_with_no_color(daemon):
    daemon.place()
    assert b"\x1b[" in on_terminal(daemon, "order", "list").raw
    assert b"\x1b" not in on_terminal(daemon, "order", "list", NO_COLOR="1").raw
    assert b"\x1b" not in on_terminal(daemon, "order", "list", TERM="dumb").raw
    assert "\x1b" not in output(daemon, "order", "list", TERM="xterm")


def test_report_has_bars_only_on_a_terminal(daemon):
    for _ in range(3):
        daemon.place()
    daemon.ok("order.update", order=3, status="cancelled")
    text = output(daemon, "report", "--since", "yesterday")
    assert re.search(r"^Total +2 +24 +\$74\.00$", text, re.MULTILINE)
    assert "█" not in text and "█" in on_terminal(daemon, "report").text
    assert reply(daemon, "report", "--until", "2000-01-01")["days"] == []
