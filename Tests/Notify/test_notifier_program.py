import base64
import json
import os
import re
import shutil
import subprocess

import pytest
import zmq
from harness import ROOT, until
from notifier import PROGRAM, SECRET

# These settings are only checked. Nothing is sent with them.
WEBHOOK = {"name": "books", "url": "https://example.com/hook", "secretFile": "secret"}
EMAIL = {"url": "smtp://mail.example.com", "from": "hello@example.com"}


def test_the_version_is_the_daemons(idle):
    version = idle.daemon.cupcaked("--version").stdout.split()[1]
    assert idle.run("--version").stdout == f"cupcake-notify {version}\n"


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["--test"], "--test needs a value"),
        (["--test", "boks"], "the settings have books"),
        (["--check-config=yes"], "takes no value"),
        (["--check-config", "--test", "books"], "cannot be used together"),
        (["--secret", "x"], "--secret"),
    ],
)
def test_wrong_usage_exits_with_2(idle, receiver, arguments, message):
    result = idle.configure(receiver.settings()).run(*arguments)
    assert result.returncode == 2 and message in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_settings_may_have_comments_trailing_commas_crlf_and_a_byte_order_mark(idle, encoding):
    webhook = json.dumps(WEBHOOK | {"name": "Bücher"}, ensure_ascii=False)
    text = f'// The shop\r\n{{"webhooks": [{webhook},], /* none yet */\r\n"email": null, // later\r\n}}\r\n// The end'
    idle.config.write_bytes(text.encode(encoding))
    result = idle.run("--check-config")
    assert (result.returncode, result.stdout) == (0, f"{idle.config} is sound: Bücher\n"), result.stderr


@pytest.mark.parametrize(
    "settings, keys",
    [
        ({"webhook": [], "email": EMAIL | {"pasword": SECRET}}, "webhook email.pasword"),
        ({"webhooks": WEBHOOK, "email": []}, "webhooks email"),
        ({"webhooks": [{}, 1]}, "webhooks[0].name webhooks[0].url webhooks[0].secretFile webhooks[1]"),
        ({"webhooks": [WEBHOOK] * 2}, "webhooks[1].name"),
        ({"webhooks": [WEBHOOK] * 51}, "webhooks"),
        ({"webhooks": [WEBHOOK | {"name": "email", "url": "ftp://example.com"}]}, "webhooks[0].name webhooks[0].url"),
        ({"webhooks": [WEBHOOK | {"events": ["order.paid", "order.payed"]}]}, "webhooks[0].events[1]"),
        ({"webhooks": [WEBHOOK | {"events": []}]}, "webhooks[0].events"),
        ({"webhooks": [WEBHOOK | {"secretFile": SECRET}]}, "webhooks[0].secretFile"),
        ({"webhooks": [WEBHOOK | {"secretFile": "cupcaked.json"}]}, "webhooks[0].secretFile"),
        ({"email": EMAIL | {"timeoutSeconds": 1e300, "customers": "no"}}, "email.timeoutSeconds email.customers"),
        ({"email": EMAIL | {"url": f"smtp://shop:{SECRET[:20]}@example.com"}}, "email.url"),
        ({"email": EMAIL | {"from": "Shop <a@example.com>", "staff": "a@b, c@d"}}, "email.from email.staff"),
        ({"email": EMAIL | {"user": "shop", "caFile": "secret"}}, "email.passwordFile email.caFile"),
        ({"email": EMAIL | {"user": "shop", "passwordFile": "secret", "requireTLS": False}}, "email.requireTLS"),
        ({"email": EMAIL | {"customers": None, "staff": None, "from": "a@example.com."}}, "email.customers email.from"),
        ({"email": EMAIL | {"url": "smtps://mail.example.com", "requireTLS": False}}, "email.requireTLS"),
        ({"webhooks": [WEBHOOK | {"secretFile": "short"}]}, "webhooks[0].secretFile"),
        ({"email": EMAIL | {"shopURL": "https://example.com/#top", "customers": False}}, "email.shopURL email.staff"),
    ],
)
def test_every_fault_in_the_settings_is_named_and_no_value_is_quoted(idle, settings, keys):
    idle.config.write_text(json.dumps(settings))
    (idle.directory / "short").write_text("whsec_" + base64.b64encode(b"just sixteen lon").decode())
    result = idle.run("--check-config")
    assert result.returncode == 78
    assert sorted(re.findall(r"notify\.json: (\S+): ", result.stderr)) == sorted(keys.split())
    assert SECRET[:20] not in result.stderr


@pytest.mark.parametrize(
    "text, message",
    [
        (b"{}", "names no destination"),
        (b"[]", "must be an object"),
        (b"", "the file is empty"),
        (b'{\n"email": {}\n"webhooks": []}', "line 3"),
        (b'{"email": {}, "email": {}}', "a key given twice"),
        (b'{"email": 1e999}', "must be an object"),
        (b'{"webhooks": [ /* none */ ]}', "names no destination"),
        (b"[" * 100_000, "line 1"),
    ],
    ids=range(8),
)
def test_a_file_that_holds_no_settings_is_explained(idle, text, message):
    idle.config.write_bytes(text)
    result = idle.run("--check-config")
    assert result.returncode == 78 and message in result.stderr


def test_a_password_in_another_encoding_is_refused_and_not_misread(idle):
    (idle.directory / "password").write_bytes("pässword".encode("latin-1"))
    result = idle.configure(email=EMAIL | {"user": "shop", "passwordFile": "password"}).run("--check-config")
    assert result.returncode == 78 and "not UTF-8" in result.stderr


@pytest.mark.parametrize("role", ["staff", "customer"])
def test_a_remote_daemon_takes_a_profile_with_a_staff_key(idle, receiver, role):
    daemon, profile = idle.daemon, idle.directory / "profile"
    (server, server_secret), (client, client_secret) = ([key.decode() for key in zmq.curve_keypair()] for _ in range(2))
    (daemon.directory / "server.key").write_text(server_secret + "\n")
    (daemon.directory / "clients").write_text(json.dumps([{"name": "notify", "role": role, "publicKey": client}]))
    profile.write_text(json.dumps({"serverKey": server, "secretKey": client_secret}))
    security = {"secretKeyFile": "server.key", "clientsFile": "clients"}
    daemon.configure({"listen": [daemon.endpoint, "tcp://127.0.0.1:*"], "security": security})
    arguments = ["--endpoint", re.search(r"tcp://127.0.0.1:\d+", daemon.start().log)[0], "--profile", profile]
    idle.configure(receiver.settings())
    if role == "staff":
        idle.start(*arguments)
        daemon.place()
        until(receiver.accepted)
    else:
        result = idle.run(*arguments)
        assert result.returncode == 78 and "staff" in result.stderr


def test_installing_lays_out_the_program_its_unit_and_its_manual_page(tmp_path):
    tree, prefix = tmp_path / "tree", tmp_path / "root/opt/shop"
    shutil.copytree(ROOT / "systemd", tree / "systemd")
    (tree / ".build/release").mkdir(parents=True)
    (tree / ".build/release/cupcake-notify").symlink_to(PROGRAM)
    environment = os.environ | {"DESTDIR": str(tmp_path / "root"), "PREFIX": "/opt/shop"}
    subprocess.run([tree / "systemd/install", "cupcake-notify"], env=environment, check=True)
    assert os.access(prefix / "bin/cupcake-notify", os.X_OK)
    unit = (prefix / "lib/systemd/system/cupcake-notify.service").read_text()
    assert "ExecStart=/opt/shop/bin/cupcake-notify " in unit
    manual = (prefix / "share/man/man8/cupcake-notify.8").read_text()
    assert "\\-\\-test NAME\\fR\nSend one" in manual and "EXIT STATUS" in manual
