"""Status, reload, and enrolling a till."""

import json
import re
import stat
import subprocess

import pytest
from cli_tools import PLACE, Background, complaint, free_ports, output, reply, serve_tcp
from harness import ROOT, scratch_environment, until


def test_status(daemon):
    daemon.place()
    daemon.ask("order.get", order=9)
    text = output(daemon, "status")
    for row in ["Health +ok", "Orders +1 accepted", "Refusals +1 not_found", "Syncs +.* ms", r"Free disk +\d"]:
        assert re.search(row, text), text
    metrics = output(daemon, "status", "--prometheus")
    assert 'cupcaked_orders{status="accepted"} 1\n' in metrics
    subprocess.run([ROOT / ".build/tools/usr/bin/promtool", "check", "metrics"], input=metrics, text=True, check=True)


def test_status_shows_a_held_order_and_exits_with_1(daemon):
    daemon.place()
    for _ in range(5):
        daemon.ok("kitchen.release", order=1, lease=daemon.ok("kitchen.claim")["lease"])
    result = daemon.cupcake("status")
    assert re.search(r"Held +1;", result.stdout)
    assert result.returncode == 1
    assert "cupcaked_healthy 0\n" in daemon.cupcake("status", "--prometheus").stdout


def test_reload(daemon):
    daemon.configure({"menu": {"cakeCents": 275}, "dataDirectory": "elsewhere"})
    result = daemon.cupcake("reload")
    assert (result.returncode, result.stdout) == (0, "Reloaded.\n") and "dataDirectory" in result.stderr
    daemon.configure({"menu": {"cakeCent": 1}})
    assert "menu.cakeCents" in complaint(daemon, "reload")
    assert "$2.75" in output(daemon, "menu")


@pytest.fixture
def guarded(shop):
    """A daemon that also takes CURVE callers at `remote`."""
    shop.key = output(shop, "keys", "new", "--server", shop.directory / "server.key").strip()
    ports = serve_tcp(shop, security={"secretKeyFile": "server.key", "clientsFile": "clients.json"})
    shop.remote = f"tcp://127.0.0.1:{ports[0]}"
    return shop


def new_till(daemon, name, server_key=None):
    """The till's public key, and the environment of its own account."""
    home = scratch_environment(daemon.directory / name) | {"CUPCAKE_ENDPOINT": ""}
    words = ["keys", "new", "--endpoint", daemon.remote, "--server-key", server_key or daemon.key]
    return output(daemon, *words, **home).strip(), home


def test_enrolling_a_till_takes_three_commands_and_revoking_one(guarded):
    server_key = re.search(r"Server key: (\S+)", output(guarded, "keys", "list"))[1]
    key, till = new_till(guarded, "till", server_key)
    output(guarded, "keys", "add", "till-1", key)

    assert "Placed order 1." in output(guarded, *PLACE, **till)
    assert "staff" in complaint(guarded, "order", "list", **till)
    assert reply(guarded, "keys", "list")["clients"] == [{"name": "till-1", "role": "customer", "publicKey": key}]
    with Background(guarded, "favorites", "watch", "--json", **till).started() as watch:
        output(guarded, "favorites", "add", "vallees", **till)
        assert until(lambda: watch.events[1:])[0]["user"] == "till-1"
        output(guarded, "keys", "revoke", "till-1")
        output(guarded, "favorites", "remove", "vallees", "--user", "till-1")
        until(lambda: "does not know this client's key" in watch.err)
        assert len(watch.events) == 2
    assert "does not know this client's key" in complaint(guarded, "menu", status=3, **till)

    profile, key_file = guarded.directory / "till/.config/cupcake/profile.json", guarded.directory / "server.key"
    assert [stat.S_IMODE(path.stat().st_mode) for path in (profile, key_file)] == [0o600, 0o600]
    said = guarded.log + watch.err + output(guarded, "keys", "list") + output(guarded, "status", "--json")
    for secret in (json.loads(profile.read_text())["secretKey"], key_file.read_text().strip()):
        assert secret not in said


def test_each_way_to_lack_the_right_key_has_its_own_prompt_message(guarded):
    def message(*options, **environment):
        # The test gives up long before this timeout would.
        return complaint(guarded, "menu", "--timeout", 3600, *options, status=3, **environment)

    key, unknown = new_till(guarded, "unknown")
    assert f"does not know this client's key, {key}" in message(**unknown)
    _, misled = new_till(guarded, "misled", server_key=key)
    assert "server key is probably wrong" in message(**misled)
    assert "only clients with a key" in message("--endpoint", guarded.remote)
    guarded.stop()
    assert "does not use keys" in message("--endpoint", f"tcp://127.0.0.1:{serve_tcp(guarded)[0]}", **unknown)


def test_a_profile_may_name_several_nodes(guarded):
    [unused] = free_ports(1)
    guarded.remote = f"tcp://127.0.0.1:{unused},{guarded.remote}"
    key, till = new_till(guarded, "till")
    output(guarded, "keys", "add", "till-1", key)
    assert "Placed order 1." in output(guarded, *PLACE, **till)


def test_a_secret_is_never_replaced_unasked(guarded):
    path = guarded.directory / "till.json"
    words = ["keys", "new", "--profile", path, "--endpoint", guarded.remote, "--server-key", guarded.key]
    output(guarded, *words)
    before = path.read_text()
    assert "--force" in complaint(guarded, *words)
    assert "--force" in complaint(guarded, "keys", "new", "--server", path)
    assert path.read_text() == before
    output(guarded, "keys", "add", "till-1", output(guarded, *words, "--force").strip(), "--role", "staff")
    assert reply(guarded, "order", "list", "--profile", path)["orders"] == []


def test_a_clients_file_is_edited_without_a_daemon(shop):
    path = shop.directory / "clients.json"
    keys = ["-" + "0" * 39, "1" * 40]

    def edit(*words):
        return shop.cupcake("keys", *words, "--clients", path)

    assert edit("add", "till-1", keys[0]).returncode == 0
    path.chmod(0o640)
    assert edit("add", "till-2", keys[1], "--role", "staff").returncode == 0
    before = path.read_text()
    assert "older key works until" in edit("add", "till-2", "2" * 40).stderr
    assert [client["role"] for client in json.loads(path.read_text())] == ["customer", "staff", "staff"]
    assert edit("revoke", "2" * 40).returncode == 0
    assert "till-2" in edit("add", "till-3", keys[1]).stderr
    assert "40 characters" in edit("add", "till-3", "short").stderr
    assert "did you mean till-1?" in edit("revoke", "til-1").stderr
    assert path.read_text() == before
    assert edit("revoke", "till-1").returncode == 0
    assert json.loads(path.read_text()) == [{"name": "till-2", "role": "staff", "publicKey": keys[1]}]
    assert stat.S_IMODE(path.stat().st_mode) == 0o640

    path.write_text("[{")
    assert "line 1" in edit("add", "till-1", keys[0]).stderr
    assert path.read_text() == "[{"


@pytest.mark.parametrize(
    "text, advice",
    [
        ('{"endpont": "tcp://127.0.0.1:1"}', "the nearest is endpoint"),
        ('{"serverKey": "' + "0" * 40 + '", "secretKey": "hush"}', "secretKey: must be a key"),
        ('{"serverKey": "' + "0" * 40 + '"}', "secretKey: is required"),
        ("[]", "must be an object"),
    ],
)
def test_a_bad_profile_is_explained_without_showing_it(shop, text, advice):
    (path := shop.directory / "profile.json").write_text(text)
    message = complaint(shop, "menu", "--profile", path, status=2)
    assert advice in message and "hush" not in message
