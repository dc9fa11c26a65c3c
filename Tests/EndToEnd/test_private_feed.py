"""On tcp, a customer hears of the sandwiches and of their own list, and of nothing else, whatever they subscribe to."""

import base64
import contextlib
import json
import re
import subprocess

import pytest
import zmq
import zmq.utils.monitor
from cli_tools import Background, complaint, free_ports, serve_tcp
from harness import PATIENCE, ROOT, connect, until
from test_curve import Guarded
from test_feed import next_change, subscribe

CLIENTS = [("office", "staff", "office"), ("till", "customer", "till"), ("eve", "customer", "eve")]
GUESSES = [b"", b"favorites/", b"favorites/till/", b"favorites/office/", b"orders/", b"private/", b"sandwiches/"]


@pytest.fixture
def guarded(shop):
    guarded = Guarded(shop)
    guarded.admit(*CLIENTS)
    shop.ok("reload")
    return guarded


@contextlib.contextmanager
def listening_to_everything(kind, feed, **options):
    with connect(kind, feed, **options) as socket:
        if kind == zmq.XSUB:
            # An ordinary message is what upsets libzmq's own per-subscriber filter.
            socket.send(b"not a subscription")
        for prefix in GUESSES:
            socket.send(b"\1" + prefix) if kind == zmq.XSUB else socket.subscribe(prefix)
        socket.recv_multipart()
        yield socket


def heard_during_changes(shop, socket):
    """Changes everything, and returns what the socket hears of it, through a whole round of heartbeats."""
    shop.place()
    for user in "till", "office":
        shop.ok("favorites.add", user=user, resort="snowbird")
        shop.ok("favorites.add", user=user, resort="les-trois-vallees")
    shop.ok("sandwiches.put", sandwich={"id": "a", "name": "Club", "ingredientCount": 4})
    heard, heartbeats = [], 0
    while heartbeats < 2:
        topic, body = socket.recv_multipart()
        heard.append((topic.decode(), json.loads(body)))
        heartbeats += topic == b"sandwiches/" and heard[-1][1].items() >= {"event": "heartbeat", "version": 1}.items()
    return heard


@pytest.mark.parametrize("kind", [zmq.SUB, zmq.XSUB])
def test_a_customer_hears_nothing_of_anothers_list_or_of_orders(guarded, kind):
    guarded.send("till", {"op": "hello"})
    feed = guarded.send("eve", {"op": "hello"})["feed"]
    with listening_to_everything(kind, feed, **guarded.options("eve")) as eve:
        assert {topic for topic, _ in heard_during_changes(guarded.shop, eve)} == {"sandwiches/"}


@pytest.mark.parametrize("kind", [zmq.SUB, zmq.XSUB])
def test_while_its_owner_watches_a_list_shows_neither_whose_it_is_nor_what_changed(guarded, kind):
    hello = guarded.send("till", {"op": "hello"})
    with (
        subscribe(hello["feed"], hello["favoritesTopic"], **guarded.options("till")) as owner,
        listening_to_everything(kind, hello["feed"], **guarded.options("eve")) as eve,
    ):
        heard = [message for message in heard_during_changes(guarded.shop, eve) if message[0] != "sandwiches/"]
        assert [next_change(owner)[1]["version"] for _ in range(2)] == [1, 2]
    assert {topic for topic, _ in heard} == {hello["favoritesTopic"]}
    assert re.fullmatch("private/[0-9a-f]{24}/", hello["favoritesTopic"])
    assert {name for _, message in heard for name in message} == {"event", "sealed", "epoch", "version"}
    assert {message["event"] for _, message in heard} == {"heartbeat", "changed"}
    sealed = [base64.b64decode(message["sealed"]) for _, message in heard if "sealed" in message]
    assert len(sealed) == 2 and len(sealed[0]) == len(sealed[1]) and b"snowbird" not in sealed[0]
    own = guarded.send("eve", {"op": "hello"})
    assert own["favoritesKey"] != hello["favoritesKey"] and own["favoritesTopic"] != hello["favoritesTopic"]


@pytest.mark.parametrize("kind", [zmq.SUB, zmq.XSUB])
def test_without_keys_everyone_hears_only_the_list_that_they_share(shop, kind):
    feed = f"tcp://127.0.0.1:{serve_tcp(shop)[1]}"
    with listening_to_everything(kind, feed) as socket:
        shop.ok("favorites.add", resort="les-arcs")
        heard = heard_during_changes(shop, socket)
    assert {topic for topic, _ in heard} == {"sandwiches/", "favorites/shared/"}
    assert [message["resort"] for _, message in heard if "resort" in message] == ["les-arcs"]


def test_staff_keep_the_whole_feed_and_a_customer_cannot_join_it(guarded):
    with listening_to_everything(zmq.SUB, guarded.feed, **guarded.options("office")) as office:
        topics = {topic for topic, _ in heard_during_changes(guarded.shop, office)}
    assert topics == {"orders/", "sandwiches/", "favorites/till/", "favorites/office/"}
    with zmq.Context.instance().socket(zmq.SUB) as eve:
        for option, value in guarded.options("eve").items():
            setattr(eve, option, value)
        with eve.get_monitor_socket(zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_HANDSHAKE_FAILED_AUTH) as monitor:
            eve.connect(guarded.feed)
            assert monitor.poll(PATIENCE * 1000)
            assert zmq.utils.monitor.recv_monitor_message(monitor)["event"] == zmq.EVENT_HANDSHAKE_FAILED_AUTH


def test_a_key_that_is_demoted_or_renamed_loses_what_it_heard(guarded):
    before = {name: guarded.send(name, {"op": "hello"}) for name in ("till", "eve")}
    with subscribe(guarded.feed, "orders/", **guarded.options("office")) as demoted:
        keys_by_name = {"office": "office", "other": "till", "till": "stranger", "eve": "eve"}
        guarded.admit(*((name, "customer", key) for name, key in keys_by_name.items()))
        guarded.shop.ok("reload")
        guarded.shop.place()
        new = guarded.send("stranger", {"op": "hello"})
        subscribe(new["feed"], new["favoritesTopic"], **guarded.options("stranger")).close()
        while demoted.poll(0):
            assert json.loads(demoted.recv_multipart()[1])["version"] == 0
    assert new["user"] == "till" and new["favoritesKey"] != before["till"]["favoritesKey"]
    assert guarded.send("eve", {"op": "hello"}) == before["eve"]


def test_a_customers_watch_shows_each_change_as_on_ipc(guarded):
    shop, watch = guarded.shop, ["favorites", "watch", "--json"]
    with (
        Background(shop, *watch, *guarded.profile("till")).started() as customer,
        Background(shop, *watch, *guarded.profile("office"), "--user", "till").started() as staff,
        Background(shop, *watch, "--user", "till").started() as local,
    ):
        changes = [{"n": n, "resort": "snowbird", "favorite": n != 2} for n in (1, 2, 3)]
        shop.ok("favorites.sync", user="till", device="phone", changes=changes)
        until(lambda: len(customer.events) == len(staff.events) == len(local.events) == 4)
        assert customer.events == staff.events == local.events
        shop.ok("favorites.erase", user="till")
        until(lambda: customer.events[-1] == local.events[-1] == {"event": "snapshot", "resorts": []})


@pytest.mark.parametrize("words", ["favorites watch --all", "favorites watch --user office", "order watch"])
def test_a_customer_is_told_what_is_for_staff(guarded, words):
    assert "staff" in complaint(guarded.shop, *words.split(), *guarded.profile("till"))


def test_the_customers_feed_can_have_a_fixed_port(guarded):
    shop, [port] = guarded.shop, free_ports(1)
    shop.stop()
    shop.configure(json.loads(shop.config.read_text()) | {"customerFeedPort": port})
    guarded.endpoint = re.search(r"tcp://[\d.:]+", shop.start().log)[0]
    assert guarded.send("till", {"op": "hello"})["feed"] == f"tcp://127.0.0.1:{port}"
    assert f"customers' feed on port {port}" in shop.log


def test_the_documented_subscriber_follows_a_private_list(guarded):
    [page] = ROOT.glob("docs/**/protocol.md")
    examples = re.findall(r"```python\n(.*?)```", page.read_text(), re.S)
    [program] = [example for example in examples if "favoritesTopic" in example]
    command = ["timeout", str(PATIENCE), "/usr/bin/python3", "-u", "-c", program, guarded.profile("till")[1]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "[]\n"
            guarded.shop.ok("favorites.add", user="till", resort="snowbird")
            assert "['snowbird']\n" in process.stdout
        finally:
            process.terminate()
