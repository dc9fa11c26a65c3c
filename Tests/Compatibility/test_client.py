"""A release's `cupcake` does against the present daemon what it does against its own."""

import json
import re
import shlex

import pytest
from cli_tools import free_ports
from harness import PATIENCE, until
from history import FUTURE, PAST
from programs import scratch_shop
from upgrade_steps import allow_orders_for_any_day

# Ids, leases and instants.
VARYING = re.compile(r"[0-9a-f]{12,}|[\d-]{10}T[\d:]{8}Z")
CAKES = f"--type chocolate --quantity 12 --frosting --due {FUTURE}"
ADDRESS = "--name 'Test Customer' --street '1 Example Street' --city Springfield --zip 01101"
# Without --json, since then the client has to understand each reply rather than pass it on.
COMMANDS = f"""
    menu
    order list
    order list --status open --search office --limit 3
    order show 1
    order export
    report
    kitchen sheet --due {PAST}
    resorts list --size large --sort country
    resorts show vallees
    favorites list --user till-1
    favorites add vallees
    favorites toggle snowbird
    favorites remove plagne
    favorites export
    sandwiches add Club --ingredients 4 --spicy
    sandwiches edit Club --ingredients 5
    sandwiches move Club --first
    sandwiches remove Egg
    sandwiches show Pastrami
    sandwiches list
    menu restock strawberry
    menu sold-out rainbow
    order quote {CAKES}
    order place {CAKES} {ADDRESS} --key once
    order place {CAKES} {ADDRESS} --key once
    order erase 1 --yes
    kitchen work --until-empty true
    order list --status ready
    reload
"""


def client(release, shop, command, **options):
    return shop.run(release.bin / "cupcake", "--timeout", PATIENCE, *shlex.split(command), **options)


def output(release, shop, command, **options):
    result = client(release, shop, command, **options)
    assert result.returncode == 0, (command, result.stderr)
    return result.stdout


def test_commands_print_the_same(release, old, new):
    for command in COMMANDS.strip().splitlines():
        expected, actual = (VARYING.sub("*", output(release, shop, command)) for shop in (old, new))
        assert actual == expected, command


def test_a_refusal_names_its_field(release, new):
    result = client(release, new, f"order place --type vanilla --quantity 1 {ADDRESS}")
    assert result.returncode == 1 and "quantity" in result.stderr


def test_an_order_goes_through_the_kitchen(release, new):
    job = json.loads(output(release, new, "kitchen next --json"))
    output(release, new, f"kitchen release {job['order']['number']} {job['lease']}")
    job = json.loads(output(release, new, "kitchen next --json"))
    number = job["order"]["number"]
    for command, status in [
        (f"kitchen extend {number} {job['lease']}", "preparing"),
        (f"kitchen done {number} {job['lease']}", "ready"),
        (f"order update {number} delivered", "delivered"),
    ]:
        output(release, new, command)
        assert new.ok("order.get", order=number)["order"]["status"] == status


def test_an_export_imports_as_already_placed(release, new):
    before = new.orders()
    output(release, new, "order import -", input=output(release, new, "order export"))
    assert new.orders() == before


def test_metrics_count_the_same_orders(release, old, new):
    expected, actual = (
        [line for line in client(release, shop, "status --prometheus").stdout.splitlines() if "cupcaked_orders" in line]
        for shop in (old, new)
    )
    assert actual == expected != []


@pytest.mark.parametrize(
    ("watch", "change", "event"),
    [
        ("favorites", "favorites toggle vallees", "added"),
        ("sandwiches", "sandwiches add Club --ingredients 4", "put"),
        ("order", f"order place {CAKES} {ADDRESS}", "placed"),
    ],
    ids=["favorites", "sandwiches", "orders"],
)
def test_a_watch_follows_the_feed(release, new, watch, change, event):
    """A watch that is held up starts again with a snapshot, which may cover the change. So each gets a change."""
    changes = []

    def has_followed(text):
        if text.count('"event":"snapshot"') > len(changes):
            changes.append(output(release, new, change))
        return f'"event":"{event}"' in text

    with new.running(release.bin / "cupcake", watch, "watch", "--json") as printed:
        until(lambda: has_followed(printed()))


def test_a_till_is_enrolled_and_orders_over_curve(release):
    with scratch_shop() as shop:
        server_key = output(release, shop, f"keys new --server {shop.directory}/server.key").strip()
        security = {"secretKeyFile": "server.key", "clientsFile": "clients.json"}
        endpoint = f"tcp://127.0.0.1:{free_ports(1)[0]}"
        shop.configure({"listen": [shop.endpoint, endpoint], "security": security})
        allow_orders_for_any_day(shop.start())
        till = f"--profile {shop.directory}/till.json"
        key = output(release, shop, f"keys new {till} --endpoint {endpoint} --server-key={shlex.quote(server_key)}")
        output(release, shop, f"keys add till-1 -- {shlex.quote(key.strip())}")
        output(release, shop, f"{till} order place {CAKES} {ADDRESS}")
        output(release, shop, f"{till} favorites add snowbird")
        assert len(shop.orders()) == 1
        assert shop.ok("favorites.get", user="till-1")["resorts"] == ["snowbird"]
