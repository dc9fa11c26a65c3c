"""Erasure together with restores, repairs and daily backups. It clears its own order everywhere, and nothing else."""

import json
import shutil

import pytest
from harness import ROOT, code, until
from test_maintenance import SEGMENT, edit, erase, succeeds, traces

BEFORE_RESTORE = "set-aside/1-before-restore"


def back_up(shop, name="backup"):
    succeeds(shop.cupcaked("backup", shop.directory / name))
    return shop.directory / name


def restore(shop, backup):
    shop.stop()
    report = succeeds(shop.cupcaked("restore", backup))
    shop.start()
    return report


def deliver(shop, number):
    return shop.ok("order.update", order=number, status="delivered", override=True)["order"]


def pay(shop, number, cents, reference, op="order.pay"):
    return shop.ok(op, order=number, cents=cents, method="card", reference=reference)["order"]


def amend(shop, number, **changes):
    revision = shop.ok("order.get", order=number)["order"]["revision"]
    return shop.ok("order.amend", order=number, revision=revision, changes=changes)["order"]


def stop_with_order_files(shop):
    until(lambda: shop.ok("status")["orderFileLag"] == 0)
    assert shop.stop() == 0


def damage(shop, *markers, harm=lambda line: line.replace(b"batch", b"botch")):
    """Harms each line of the journal that has one of the markers."""
    lines = (shop.data / SEGMENT).read_bytes().splitlines(keepends=True)
    harmed = [harm(line) if any(marker in line for marker in markers) else line for line in lines]
    assert sum(old != new for old, new in zip(lines, harmed)) == len(markers)
    (shop.data / SEGMENT).write_bytes(b"".join(harmed))


@pytest.mark.parametrize("by", ["number", "id"])
def test_erasing_an_order_whose_first_record_is_lost_clears_its_later_records(daemon, by):
    order = daemon.place(name="Vanishing First")
    amend(daemon, 1, name="Vanishing Second")
    pay(daemon, 1, 500, "Vanishing receipt")
    kept = daemon.place(name="Staying")
    stop_with_order_files(daemon)
    damage(daemon, b"Vanishing First")
    succeeds(daemon.cupcaked("repair"))
    assert daemon.start().ok("order.erase", order=order[by])["order"]["erased"]
    assert traces(daemon.data, b"Vanishing") == traces(back_up(daemon), b"Vanishing") == []
    assert daemon.orders() == [kept]


def test_a_lost_order_with_no_legible_trace_stays_erased_after_a_restore(daemon):
    daemon.place(name="Vanishing")
    backup = back_up(daemon)
    daemon.place()
    stop_with_order_files(daemon)
    damage(daemon, b"Vanishing", harm=lambda line: bytes(len(line)))
    shutil.rmtree(daemon.data / "orders")
    succeeds(daemon.cupcaked("repair"))
    assert "has now been erased" in daemon.start().ask("order.erase", order=1)["error"]["message"]
    assert code(daemon.ask("order.erase", order=3)) == "not_found"
    assert "erased but still open: 1." in restore(daemon, backup)
    assert traces(daemon.data, b"Vanishing") == []


@pytest.mark.parametrize("address", [{}, {"handover": "pickup", "streetAddress": None, "city": None, "zip": None}])
def test_an_erasure_leaves_another_order_of_the_same_name_whole(shop, address):
    shop.configure({"shop": {"handovers": ["delivery", "pickup"]}})
    shop.start().place(name="Sarah", **address)
    backup = back_up(shop)
    shop.place(name="Sarah", **address)
    second = pay(shop, 2, 500, "second receipt")
    restore(shop, backup)
    first = erase(shop, 1)
    restore(shop, shop.data / BEFORE_RESTORE)
    assert shop.orders() == [first, second]


def test_an_erasure_leaves_another_shops_order_of_the_same_number_whole(daemon):
    daemon.place(name="Staying")
    other = pay(daemon, 1, 500, "Staying receipt")
    backup = back_up(daemon)
    daemon.stop()
    shutil.rmtree(daemon.data)
    daemon.start().place(name="Vanishing")
    own = back_up(daemon, "own")
    restore(daemon, backup)
    restore(daemon, own)
    erase(daemon, 1)
    restore(daemon, daemon.data / "set-aside/2-before-restore")
    assert daemon.orders() == [other] and traces(daemon.data, b"Vanishing") == []


def test_an_order_that_was_erased_while_set_aside_comes_back_as_it_was(daemon):
    daemon.place()
    backup = back_up(daemon)
    for _ in range(2):
        daemon.place(name="Vanishing")
    deliver(daemon, 2)
    takings = daemon.ok("report.get")
    restore(daemon, backup)
    for number in 2, 3:
        daemon.ok("order.erase", order=number)
    assert "erased but still open: 3." in restore(daemon, daemon.data / BEFORE_RESTORE)
    assert [(order["status"], order["name"]) for order in daemon.orders()[1:]] == [("delivered", ""), ("accepted", "")]
    assert daemon.ok("report.get") == takings
    assert daemon.ok("kitchen.claim")["order"]["number"] == 1 and daemon.ok("kitchen.claim")["order"] is None


@pytest.mark.parametrize("is_delivered_in_backup", [True, False])
def test_a_restore_forgives_no_erased_orders_debt(daemon, is_delivered_in_backup):
    daemon.place()
    if is_delivered_in_backup:
        deliver(daemon, 1)
    backup = back_up(daemon)
    deliver(daemon, 1)
    erased = daemon.ok("order.erase", order=1)["order"]
    restore(daemon, backup)
    assert daemon.orders() == [erased] and erased["balanceCents"] == 3700


def test_an_erasure_outlasts_the_deletion_of_what_was_set_aside(daemon):
    daemon.place()
    old = back_up(daemon, "old")
    daemon.place(name="Vanishing")
    new = back_up(daemon, "new")
    erase(daemon, 2)
    restore(daemon, old)
    shutil.rmtree(daemon.data / "set-aside")
    restore(daemon, new)
    assert traces(daemon.data, b"Vanishing") == []


@pytest.mark.parametrize("is_legible", [True, False])
def test_a_repair_names_each_order_and_the_kind_of_record_that_it_lost(daemon, is_legible):
    for _ in range(4):
        daemon.place()
    pay(daemon, 1, 1000, "lost receipt")
    pay(daemon, 1, 400, "kept refund", op="order.refund")
    amend(daemon, 2, note="lost note")
    deliver(daemon, 3)
    daemon.place()
    stop_with_order_files(daemon)
    if is_legible:
        shutil.rmtree(daemon.data / "orders")
        damage(daemon, b"lost receipt", b"lost note", b'"updated"')
    else:
        damage(daemon, b"lost receipt", b"lost note", b'"updated"', harm=lambda line: bytes(len(line)))
    report = succeeds(daemon.cupcaked("repair")).splitlines()
    assert [line for line in report if line.startswith("Order")] == [
        "Order 1 lost a payment.",
        "Order 2 lost an amendment.",
        "Order 3 lost a change of status.",
    ]
    if not is_legible:
        (kept,) = daemon.data.glob("set-aside/*-before-repair/2.json")
        assert json.loads(kept.read_text())["note"] == "lost note"
    erase(daemon.start(), 2)
    assert traces(daemon.data, b"lost note") == []


@pytest.mark.parametrize("since", ["an order", "a payment", "an order with no file", "an order, and no second marker"])
def test_a_backup_that_is_copied_over_the_data_is_refused(shop, since):
    shop.configure({"storage": {"orderFiles": "no file" not in since}})
    shop.start().place()
    backup = back_up(shop)
    pay(shop, 1, 500, "receipt") if since == "a payment" else shop.place()
    stop_with_order_files(shop)
    if "no second marker" in since:
        (shop.data / "newest-segment.copy").unlink()
    shutil.copytree(backup, shop.data, dirs_exist_ok=True)
    for _ in range(2):
        result = shop.cupcaked()
        assert result.returncode == 65 and "cupcaked restore" in result.stderr
    succeeds(shop.cupcaked("restore", backup))
    # Without order files, each of the lost records may have been an order.
    assert shop.start().place()["number"] in {"a payment": [2], "an order with no file": [3, 4]}.get(since, [3])


def test_a_repair_goes_on_from_a_backup_that_was_copied_over_the_data(daemon):
    daemon.place()
    backup = back_up(daemon)
    lost = daemon.place()
    stop_with_order_files(daemon)
    shutil.copytree(backup, daemon.data, dirs_exist_ok=True)
    assert "may be lost: 2." in succeeds(daemon.cupcaked("repair"))
    assert daemon.start().place()["number"] == 3 and daemon.order_file(lost) == lost


def test_a_backup_that_is_copied_to_a_new_machine_starts(daemon):
    order = daemon.place()
    backup = back_up(daemon)
    daemon.stop()
    shutil.rmtree(daemon.data)
    shutil.copytree(backup, daemon.data)
    assert daemon.start().orders() == [order]


def test_a_backup_names_its_source_and_refuses_data_that_the_daemon_does_not_use(daemon):
    daemon.place()
    assert f"from {daemon.data} to" in succeeds(daemon.cupcaked("backup", daemon.directory / "first"))
    trial = daemon.directory / "trial"
    shutil.copytree(daemon.directory / "first", trial)
    daemon.configure({"dataDirectory": "trial"})
    for command in ["backup", daemon.directory / "second"], ["verify"], ["restore", daemon.directory / "first"]:
        result = daemon.cupcaked(*command)
        assert result.returncode == 1 and f"does not use {trial}" in result.stderr
    succeeds(daemon.cupcaked("backup", daemon.directory / "second", "--data-dir", trial))


@pytest.mark.parametrize("fixture", sorted((ROOT / "Tests/Fixtures").glob("release-*")), ids=lambda path: path.name)
def test_every_order_of_a_release_can_be_erased_and_stays_so_after_a_restore(shop, fixture):
    shutil.copytree(fixture / "data", shop.data)
    orders = shop.start().orders()
    names = {order["name"].encode() for order in orders if len(order["name"]) > 8}
    for order in orders:
        if order["status"] not in ("delivered", "cancelled"):
            shop.ok("order.update", order=order["number"], status="cancelled")
    before = {order["id"]: (order["status"], order["balanceCents"]) for order in shop.orders()}
    for number in range(1, orders[-1]["number"] + 1):
        assert code(shop.ask("order.erase", order=number)) in ("ok", "not_found")
    assert {order["id"]: (order["status"], order["balanceCents"]) for order in shop.orders()} == before
    for backup in [fixture / "backup", *shop.data.glob("set-aside/*-before-restore")]:
        assert names and [name for name in names if traces(shop.data, name)] == []
        restore(shop, backup)
        assert all(order["erased"] for order in shop.orders())


def back_up_daily(shop, *options):
    return shop.cupcaked("backup", "--daily", *options, shop.directory / "daily")


def test_daily_backups_keep_the_newest_14_and_nothing_else_is_deleted(daemon):
    daemon.place()
    folder = daemon.directory / "daily"
    for name in "monday", "unfinished/journal", "2099-01-01.1":
        (folder / name).mkdir(parents=True)
    for _ in range(15):
        succeeds(back_up_daily(daemon))
    assert sorted(int(path.suffix[1:]) for path in folder.glob("20*")) == list(range(3, 17))
    succeeds(back_up_daily(daemon, "--keep", 1))
    newest, other = sorted(folder.iterdir())
    assert (newest.suffix, other.name) == (".17", "monday")
    assert "Restored 1 orders" in restore(daemon, newest)
    assert daemon.cupcaked("backup", "--keep", 1, daemon.directory / "other").returncode == 2


def test_the_next_daily_backup_repeats_an_erasure_in_the_earlier_ones(daemon):
    daemon.place(name="Vanishing")
    pay(daemon, 1, 500, "Vanishing receipt")
    kept = daemon.place(name="Staying")
    succeeds(back_up_daily(daemon))
    erase(daemon, 1)
    succeeds(back_up_daily(daemon))
    assert traces(daemon.directory / "daily", b"Vanishing") == []
    daemon.stop()
    shutil.rmtree(daemon.data)
    restore(daemon, min((daemon.directory / "daily").iterdir()))
    erased, other = daemon.orders()
    assert (erased["erased"], erased["paidCents"], other) == (True, 500, kept)


def test_a_daily_backup_that_fails_deletes_nothing_and_degrades_the_status(daemon):
    daemon.place(name="Customer 1")
    daemon.place()
    succeeds(back_up_daily(daemon))
    assert daemon.ok("status")["health"] == "ok"
    good = list((daemon.directory / "daily").iterdir())
    edit(daemon.data / SEGMENT, b"Customer 1", b"Customer 9")
    assert back_up_daily(daemon, "--keep", 1).returncode == 65
    status = daemon.ok("status")
    assert status["health"] == "degraded" and any("daily backup" in each for each in status["problems"])
    assert list((daemon.directory / "daily").iterdir()) == good
    # The daemon may have read the damage too, which it reports until a restart.
    daemon.stop()
    edit(daemon.data / SEGMENT, b"Customer 9", b"Customer 1")
    daemon.start()
    assert daemon.ok("status")["health"] == "degraded"
    succeeds(back_up_daily(daemon))
    assert daemon.ok("status")["health"] == "ok"


def test_an_erased_list_leaves_every_file_and_no_backup_brings_it_back(daemon):
    for user in "Vanishing", "Staying":
        daemon.ok("favorites.add", user=user, resort="snowbird")
    older = back_up(daemon)
    succeeds(back_up_daily(daemon))
    restore(daemon, older)
    assert succeeds(daemon.cupcake("favorites", "erase", "Vanishing")) == 'No record of the list "Vanishing" is left.\n'
    succeeds(back_up_daily(daemon))
    assert traces(daemon.data, b"Vanishing") + traces(daemon.directory / "daily", b"Vanishing") == []
    restore(daemon, older)
    assert traces(daemon.data, b"Vanishing") == [] and "Vanishing" not in daemon.log
    assert [daemon.ok("favorites.get", user=user)["resorts"] for user in ("Vanishing", "Staying")] == [[], ["snowbird"]]


@pytest.mark.parametrize("release", sorted(path.name for path in ROOT.glob("Tests/Fixtures/release-*")))
def test_every_list_of_a_release_can_be_erased(shop, release):
    shutil.copytree(ROOT / "Tests/Fixtures" / release / "data", shop.data)
    events = shop.start().ok("events.read", after=0, limit=1000)["events"]
    users = {event["user"] for event in events if "user" in event}
    for user in users:
        shop.ok("favorites.erase", user=user)
    assert users and traces(shop.data, b'"user":') == []
    assert shop.stop() == 0
    assert len(shop.start().ok("events.read", after=0, limit=1000)["events"]) == len(events)
