import json
import re

import pytest
import zmq
import zmq.utils.monitor
from harness import ORDER, PATIENCE, code, connect, until
from test_feed import next_change, subscribe


class Guarded:
    """A daemon with CURVE on loopback, and keys for a few names."""

    def __init__(self, shop):
        self.shop = shop
        self.server, secret = zmq.curve_keypair()
        self.keys = {name: zmq.curve_keypair() for name in ("office", "till", "till again", "stranger", "eve")}
        (shop.directory / "key").write_bytes(secret + b"\n")
        self.admit(("office", "staff", "office"), ("till", "customer", "till"))
        security = {"secretKeyFile": "key", "clientsFile": "clients.json"}
        tcp = "tcp://127.0.0.1:*"
        shop.configure({"listen": [shop.endpoint, tcp], "feed": [shop.feed, tcp], "security": security})
        self.endpoint, self.feed = re.findall(r"tcp://[\d.:]+", shop.start().log)
        assert secret.decode() not in shop.log

    def admit(self, *clients):
        listed = [{"name": name, "role": role, "publicKey": self.keys[key][0].decode()} for name, role, key in clients]
        (self.shop.directory / "clients.json").write_text(json.dumps(listed))

    def options(self, name):
        public, secret = self.keys[name]
        return {"curve_serverkey": self.server, "curve_publickey": public, "curve_secretkey": secret}

    def profile(self, name):
        """The options that make `cupcake` use this key."""
        keys = {"serverKey": self.server.decode(), "secretKey": self.keys[name][1].decode()}
        (self.shop.directory / name).write_text(json.dumps(keys | {"endpoint": self.endpoint}))
        return ["--profile", self.shop.directory / name]

    def send(self, name, message):
        return self.shop.send(message, self.endpoint, **self.options(name))


@pytest.fixture
def guarded(shop):
    return Guarded(shop)


def test_a_key_gives_its_name_and_role(guarded):
    hello = guarded.send("till", {"op": "hello"})
    assert hello["role"] == "customer"
    assert hello["feed"] != guarded.feed == guarded.send("office", {"op": "hello"})["feed"]
    assert guarded.send("till", {"op": "favorites.add", "resort": "snowbird"})["user"] == "till"
    assert code(guarded.send("till", {"op": "favorites.get", "user": "office"})) == "forbidden"
    assert code(guarded.send("till", {"op": "order.list"})) == "forbidden"
    assert guarded.send("office", {"op": "favorites.get", "user": "till"})["resorts"] == ["snowbird"]


@pytest.mark.parametrize("kind", [zmq.DEALER, zmq.SUB])
@pytest.mark.parametrize("name", ["stranger", None])
def test_nobody_else_gets_through_the_handshake(guarded, kind, name):
    with zmq.Context.instance().socket(kind) as socket:
        for option, value in (guarded.options(name) if name else {}).items():
            setattr(socket, option, value)
        ends = zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED
        with socket.get_monitor_socket(ends) as monitor:
            socket.connect(guarded.endpoint if kind == zmq.DEALER else guarded.feed)
            assert monitor.poll(PATIENCE * 1000)
            assert zmq.utils.monitor.recv_monitor_message(monitor)["event"] == zmq.EVENT_DISCONNECTED


def test_a_clients_keys_outlive_a_new_curve_key(guarded):
    order = guarded.send("till", ORDER | {"key": "k"})["order"]
    guarded.admit(("till", "customer", "till again"))
    guarded.shop.ok("reload")
    assert guarded.send("till again", ORDER | {"key": "k"})["order"] == order


def test_a_revoked_keys_live_connections_get_nothing_more(guarded):
    guarded.admit(("office", "staff", "office"), ("till", "staff", "till"))
    guarded.shop.ok("reload")
    with (
        connect(zmq.DEALER, guarded.endpoint, **guarded.options("office")) as requests,
        subscribe(guarded.feed, "orders/", **guarded.options("office")) as revoked,
        subscribe(guarded.feed, "orders/", **guarded.options("till")) as kept,
    ):
        requests.send_json({"op": "kitchen.claim", "waitSeconds": 600})
        requests.send_json({"op": "menu.get"})
        assert "menu" in requests.recv_json()
        guarded.admit(("till", "staff", "till"))
        guarded.shop.ok("reload")
        assert requests.recv_json()["order"] is None
        requests.send_json({"op": "hello"})
        assert code(requests.recv_json()) == "forbidden"

        guarded.shop.place()
        until(lambda: json.loads(kept.recv_multipart()[1])["version"] == 1)
        guarded.shop.place()
        assert next_change(kept)[1]["number"] == 2
        while revoked.poll(0):
            assert json.loads(revoked.recv_multipart()[1])["version"] == 0
